use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use polycover_api::spec::Puzzle;
use serde_json::{Value, json};

use crate::assets::{EXAMPLES, FILES};
use crate::draft::Draft;
use crate::guard::SEARCHES;
use crate::{REQUEST_BYTES, Server};

struct Editor(u16);

impl Editor {
    fn start() -> Self {
        let server = Server::bind(0).unwrap();
        assert!(server.listener.local_addr().unwrap().ip().is_loopback());
        let port = server.port;
        std::thread::spawn(move || server.run());
        Self(port)
    }

    /// The status and the unread body. HTTP/1.0 keeps the body free of chunk marks.
    fn send(&self, line: &str, headers: &str, body: &[u8]) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.0)).unwrap();
        let length = body.len();
        write!(stream, "{line} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n\r\n").unwrap();
        // The server may refuse before it has read everything.
        let _ = stream.write_all(body);
        let mut reader = BufReader::new(stream);
        let head: Vec<_> =
            (&mut reader).lines().map(Result::unwrap).take_while(|l| !l.is_empty()).collect();
        (head[0].split(' ').nth(1).unwrap().parse().unwrap(), reader)
    }

    fn post(&self, route: &str, body: &[u8]) -> (u16, BufReader<TcpStream>) {
        let host = format!("127.0.0.1:{}", self.0);
        let headers =
            format!("Host: {host}\r\nOrigin: http://{host}\r\nContent-Type: application/json\r\n");
        self.send(&format!("POST /page/{route}"), &headers, body)
    }

    fn answer(&self, route: &str, request: &Value) -> Value {
        serde_json::from_reader(self.post(route, request.to_string().as_bytes()).1).unwrap()
    }

    fn first(&self, draft: &Value) -> Vec<Value> {
        let search = json!({"job": "puzzle", "draft": draft, "question": {"ask": "first"}});
        events(self.post("search", search.to_string().as_bytes()).1)
    }

    fn ask(&self, toml: &str, question: Value) -> (u16, BufReader<TcpStream>) {
        let draft = draft_of(toml);
        self.post(
            "search",
            json!({"job": "puzzle", "draft": draft, "question": question}).to_string().as_bytes(),
        )
    }
}

fn draft_of(toml: &str) -> Draft {
    Draft::new(&Puzzle::from_toml(toml).unwrap()).unwrap()
}

fn events(reader: BufReader<TcpStream>) -> Vec<Value> {
    let all = reader.lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    all.filter(|event| event["event"] != "progress").collect()
}

#[test]
fn the_examples_are_those_of_the_repository_and_lose_nothing_as_drafts() {
    for (name, text) in EXAMPLES {
        let original = format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(&std::fs::read_to_string(original).unwrap(), text, "{name}");
    }
    let rules = "board = '##?\n#??'".replace('\'', "'''")
        + "\nlabels = '''\na b c\nd e f'''\nclosed = ['b']\n\
        colours = '''\nxy.\n..x'''\npairs = [['x', 'y']]\nmax_empty = 1\n\
        [[pieces]]\nshape = '##'\ncolours = 'x.'\ncount = '0..3'\ncost = -2\nmoves = 'fixed'";
    let later = "grid = 'cube'\nboards = ['''##?.\n###.''', '2x2x2']\nwrap = 'both'\n\
        rules = ['fault-free']\nmust_touch = [['A', 'B']]\nmust_not_touch = [['B', 'B']]\n\
        [[pieces]]\nshape = '##'\ngroups = [1, [2, 3]]\n[[pieces]]\nshape = '#'\n\
        [[clues]]\npiece = 'B'\ncells = [[1, 1, 6]]";
    for text in EXAMPLES.iter().map(|(_, text)| *text).chain([&*rules, later]) {
        let puzzle = Puzzle::from_toml(text).unwrap();
        let sent = serde_json::to_string(&Draft::new(&puzzle).unwrap()).unwrap();
        let back = serde_json::from_str::<Draft>(&sent).unwrap().puzzle().unwrap();
        assert_eq!(back.to_toml(), puzzle.to_toml());
    }
}

#[test]
fn only_the_own_page_is_answered() {
    let editor = Editor::start();
    let status = |line, headers: &str| editor.send(line, headers, b"?1").0;
    assert_eq!(status("GET /", "Host: localhost:1234\r\n"), 200);
    assert_eq!(status("GET /", ""), 403);
    assert_eq!(status("GET /", "Host: localhost.example:80\r\n"), 403);
    let post = "POST /page/position";
    assert_eq!(status(post, "Host: localhost:1\r\nOrigin: http://localhost:1\r\n"), 200);
    assert_eq!(status(post, "Host: localhost:1\r\nOrigin: http://localhost:2\r\n"), 403);
    assert_eq!(status(post, "Host: localhost:1\r\nOrigin: null\r\n"), 403);
    assert_eq!(status(post, "Host: localhost:1\r\n"), 403);
    assert_eq!(status("GET /../Cargo.toml", "Host: localhost\r\n"), 404);
}

#[test]
fn an_oversized_request_is_refused() {
    assert_eq!(Editor::start().post("open?name=big.toml", &vec![b' '; REQUEST_BYTES + 1]).0, 413);
}

#[test]
fn a_broken_file_gets_its_name_line_and_cause() {
    let (status, mut body) =
        Editor::start().post("open?name=mine.toml", b"board = '2x2'\nbored = 1");
    let mut text = String::new();
    body.read_to_string(&mut text).unwrap();
    assert!(status == 422 && text.contains("mine.toml:2") && text.contains("bored"), "{text}");
}

#[test]
fn listing_goes_on_where_it_left_off() {
    let (editor, puzzle) =
        (Editor::start(), "board = '4x4'\n[[pieces]]\nset = 'dominoes'\ncount = 8");
    let mut solutions = Vec::new();
    for (skip, exhausted) in [(0, false), (20, true)] {
        let mut events = events(
            editor
                .ask(puzzle, json!({"ask": "list", "skip": skip, "take": 20, "distinct": false}))
                .1,
        );
        assert_eq!(events.pop().unwrap()["exhausted"], exhausted);
        solutions.extend(events.iter().map(Value::to_string));
    }
    solutions.sort();
    solutions.dedup();
    assert_eq!(solutions.len(), 36);
}

#[test]
fn searches_are_limited_and_end_when_their_page_goes() {
    let editor = Editor::start();
    let endless = "board = '9x10'\n[[pieces]]\nset = 'hexominoes'\ncount = '0..1'";
    let ask = || {
        editor.ask(
            endless,
            json!({"ask": "list", "skip": u64::MAX / 2, "take": 1, "distinct": false}),
        )
    };
    let running: Vec<_> = (0..SEARCHES).map(|_| ask()).collect();
    assert!(running.iter().all(|(status, _)| *status == 200));
    assert_eq!(ask().0, 429);
    drop(running);
    let start = Instant::now();
    while ask().0 != 200 {
        assert!(start.elapsed() < Duration::from_secs(60), "the searches went on");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn every_script_of_the_page_is_embedded() {
    let assets = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    for folder in ["", "drawing/", "parts/", "state/"] {
        for entry in std::fs::read_dir(assets.join(folder)).unwrap() {
            let name = format!("{folder}{}", entry.unwrap().file_name().display());
            assert!(!name.ends_with(".js") || FILES.iter().any(|file| file.0 == name), "{name}");
        }
    }
}

#[test]
fn the_requests_of_the_first_release_are_answered_with_its_keys() {
    let editor = Editor::start();
    let stored: Value =
        serde_json::from_str(include_str!("../browser/stored/version-1.json")).unwrap();
    let draft = &stored["puzzle"]["now"];
    let has = |value: &Value, keys: &str| {
        assert!(keys.split(' ').all(|key| value.get(key).is_some()), "{keys} in {value}");
    };
    let catalogue = editor.send("GET /page/catalogue", "Host: localhost\r\n", b"").1;
    let catalogue: Value = serde_json::from_reader(catalogue).unwrap();
    has(&catalogue["grids"][3], "name flat moves polygons shifts down across sets");
    has(&catalogue["examples"][0], "grid title size board closed pairs max_empty pieces pinned");
    let set = editor.answer("set", &json!({"grid": "square", "name": "dominoes"}));
    has(&set[0], "name count moves cost cells");
    let ways = editor.answer("ways", &json!({"grid": "square", "piece": draft["pieces"][0]}));
    assert_eq!(ways.as_array().unwrap().len(), 2);
    has(&editor.answer("inspect", draft), "area");
    let file =
        std::io::read_to_string(editor.post("save", draft.to_string().as_bytes()).1).unwrap();
    let opened = editor.post("open?name=kept.toml&problem=1", file.as_bytes()).1;
    has(&serde_json::from_reader(opened).unwrap(), "draft problems");
    let found = editor.first(draft);
    has(&found[0]["pieces"][0], "piece cells tint");
    has(&found[1], "strategy seconds");
    let picture = json!({"draft": draft, "pieces": found[0]["pieces"], "png": false});
    assert_eq!(editor.post("picture", picture.to_string().as_bytes()).0, 200);
}

#[test]
fn a_tray_of_hexagons_is_solved_where_it_was_painted() {
    let mut draft =
        json!(draft_of("grid = 'hex'\nboard = '1x1'\n[[pieces]]\nshape = '1x2'\ncount = 2"));
    draft["board"] = json!([0, 1, 7, 8].map(|column| json!({"at": [0, 0, column]})));
    draft["trays"] = json!([0, 7].map(|column| json!({"low": [0, 0, column], "size": [1, 1, 5]})));
    draft["pinned"] = json!([{"piece": 0, "cells": [[0, 0, 7], [0, 0, 8]]}]);
    assert_eq!(Editor::start().first(&draft)[0]["pieces"][1]["cells"], draft["pinned"][0]["cells"]);
}

#[test]
fn a_pocket_is_blamed_only_if_nothing_can_fill_it() {
    let editor = Editor::start();
    let summary = |board: &str, rest: &str| {
        let draft = draft_of(&format!("board = '''{board}'''\n{rest}"));
        editor.first(&json!(draft)).pop().unwrap()["summary"].as_str().unwrap().to_owned()
    };
    let dominoes = "[[pieces]]\nset = 'dominoes'\ncount = 'any'";
    assert!(summary("###.#####", dominoes).contains("pocket of 3 cells"));
    // The T has an even area and no tiling.
    assert!(summary("###.###\n.#..###", dominoes).contains("pocket of 4 cells"));
    assert!(!summary("##.###\n....#.", dominoes).contains("pocket"));
    // A piece in two parts could reach into a single cell.
    assert!(!summary("#.###.##", "[[pieces]]\nshape = '#..#'\ncount = 3").contains("pocket"));
    // Round the seam the cells at the ends are neighbours, and a domino fills them.
    let wrapped = format!("wrap = 'columns'\n{dominoes}");
    assert!(!summary("#.###.#\n...#...", &wrapped).contains("pocket"));
}

#[test]
fn a_solution_that_is_not_of_its_puzzle_is_refused() {
    let (editor, draft) = (Editor::start(), draft_of("board = '1x1x2'\n[[pieces]]\nshape = '##'"));
    let cells = json!([[0, 0, 0], [0, 0, 1]]);
    let plan = json!([{"pieces": [3], "step": [0, 0, 1], "removes": true}]);
    for solution in [
        json!({"pieces": [{"piece": 9, "cells": cells}]}),
        json!({"pieces": [{"piece": 0, "cells": cells}], "plan": plan}),
    ] {
        let request = json!({"draft": draft, "solutions": [solution]});
        assert_eq!(editor.post("burrtools", request.to_string().as_bytes()).0, 422);
    }
}
