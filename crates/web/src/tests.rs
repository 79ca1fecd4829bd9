use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use polycover_api::spec::Puzzle;
use serde_json::{Value, json};

use crate::assets::EXAMPLES;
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

    fn ask(&self, toml: &str, question: Value) -> (u16, BufReader<TcpStream>) {
        let draft = Draft::new(&Puzzle::from_toml(toml).unwrap()).unwrap();
        self.post(
            "search",
            json!({"job": "puzzle", "draft": draft, "question": question}).to_string().as_bytes(),
        )
    }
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
    for text in EXAMPLES.iter().map(|(_, text)| *text).chain([&*rules]) {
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
