use super::{Document, Warning, WriteError, read, write};
use crate::{Colour, Entry, ItemId, OptionId, Problem};

fn rewritten(text: &str) -> String {
    let mut bytes = Vec::new();
    read(text).unwrap().write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn written(problem: &Problem) -> String {
    let mut bytes = Vec::new();
    write(problem, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn described(file: &Document) -> Vec<String> {
    file.problem().options().map(|option| file.describe(option)).collect()
}

#[test]
fn reads_multiplicities_colours_and_costs() {
    let file =
        read("| note\na 2|b 1:3|c :4|d 0|e |x y\n\n  // note\na x:red |5 |-2\n y c\n").unwrap();
    let problem = file.problem();
    let ranges: Vec<_> = problem.items().map(|item| problem.multiplicity(item)).collect();
    assert_eq!(
        ranges,
        [Some(1..=1), Some(2..=2), Some(1..=3), Some(0..=4), Some(0..=0), None, None]
    );
    assert_eq!(described(&file), ["a x:red |3", "y c"]);
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for text in ["\u{feff}a b |\r\na b\r\nb", "a b\ra b\rb\r", "a\tb  \n\n a\u{a0}b \u{b}\nb\n\n\n"]
    {
        assert_eq!(described(&read(text).unwrap()), ["a b", "b"], "{text:?}");
    }
}

#[test]
fn names_of_any_length_stay_apart() {
    let file = read("abcdefgh abcdefghi bcdefghi é //\nabcdefghi é\n// bcdefghi abcdefgh").unwrap();
    assert_eq!(described(&file), ["abcdefghi é", "// bcdefghi abcdefgh"]);
}

#[test]
fn comments_continued_lines_and_brackets_are_read_as_aaw_cover_writes_them() {
    let text = "// note\np q[0:2] \\\n// aside\n| x // items\np \\ // more\n x:1 |3 // why\nq\n";
    let file = read(text).unwrap();
    assert_eq!(rewritten(text), "p 0:1|q | x\np x:a |3\nq\n");
    assert_eq!(file.problem().multiplicity(ItemId::new(1)), Some(0..=2));
    assert_eq!(file.warnings(), []);
}

#[test]
fn marks_that_can_only_be_items_are_items() {
    for (text, last) in [("r | / \\\nr /\nr \\", "r \\"), ("// note\nr //s t\nt //s r", "t //s r")]
    {
        let file = read(text).unwrap();
        assert_eq!((described(&file).pop().unwrap(), file.warnings()), (last.into(), &[][..]));
    }
}

#[test]
fn a_file_that_reads_in_two_ways_gets_a_warning() {
    for (text, options, warning) in [
        ("//p q\nq\n//p\nq", &["q", "//p", "q"][..], "`//p` is taken for an item"),
        ("// p q\nq\n// p\nq", &["q"], "`//` is taken to start a comment"),
        ("p //q\np", &["p"], "`//q` is taken to start a comment"),
    ] {
        let file = read(text).unwrap();
        assert_eq!(described(&file), options);
        let [only] = file.warnings() else { panic!("{:?}", file.warnings()) };
        assert!(only.line() == 1 && only.to_string().starts_with(warning), "{only}");
    }
}

#[test]
fn a_dropped_option_keeps_its_number() {
    let file = read("a b | x\nx\na\n| note\nx:1\nx\nb\nx").unwrap();
    let (a, b) = (OptionId::new(0), OptionId::new(1));
    assert_eq!((file.number(a), file.number(b), file.option_count()), (2, 5, 6));
    let options: Vec<_> = (0..=7).map(|number| file.option(number)).collect();
    assert_eq!(options, [None, None, Some(a), None, None, Some(b), None, None]);
    assert_eq!(file.warnings()[1], Warning::DroppedOption { line: 5, number: 3 });
    assert_eq!(rewritten("a b | x\nx\na\nx:1\nb"), "a b | x\nx\na\nx\nb\n");
}

#[test]
fn a_required_item_in_no_option_is_pointed_out() {
    let file = read("\na 0:1|b c\na").unwrap();
    assert_eq!(file.warnings(), [Warning::UncoveredItem { line: 2, name: "c".into() }]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("| only a comment", 1, "no line of items"),
        ("a a", 1, "`a` is listed twice"),
        ("a | b | c", 1, "second `|`"),
        ("a | 2|b", 1, "secondary item cannot have a multiplicity"),
        ("3:2|a", 1, "backwards"),
        ("a| b", 1, "blank before the `|`"),
        ("1:|a", 1, "write a multiplicity"),
        ("a:3", 1, "cannot contain `:`"),
        ("a[3:0]", 1, "backwards"),
        ("a | b[0:3]", 1, "secondary item cannot have a multiplicity"),
        ("// only a comment", 1, "no line of items"),
        ("// items follow\na \\\nb\nb q", 4, "`q` is not on the line of items"),
        ("a\na \\\n", 2, "the file ends there"),
        ("a b\na\\\nb", 2, "end it with a blank"),
        ("a\r\n\r\na q", 3, "`q` is not on the line of items"),
        ("a\na// why", 2, "blank before its `//`"),
        ("a\na a", 2, "`a` is in the option twice"),
        ("a | x\nx x", 2, "`x` is in the option twice"),
        ("a\na:red", 2, "`a` is primary"),
        ("a | x\na x:", 2, "colour is missing"),
        ("a | x\na x:r|5", 2, "cost needs a blank"),
        ("a\na |five", 2, "whole number"),
        ("a\na |9223372036854775807\na |1", 3, "too large"),
        ("a\n\u{1b}[2J", 2, "`\\u{1b}[2J`"),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!(error.line(), line, "{text:?}");
        assert!(error.cause().contains(cause), "{text:?} gave {error}");
    }
}

#[test]
fn long_names_and_colours_are_shortened() {
    assert_eq!(
        rewritten("a_long_name #1 | x y\na_long_name x:red y:blue |7\n#1 x:blue y:blue"),
        "| #2 stands for `a_long_name`\n#2 #1 | x y\n#2 x:a y:a |7\n#1 x:b y:a\n"
    );
}

#[test]
fn bounds_are_written_within_reach_and_never_zero() {
    assert_eq!(
        rewritten("0:4294967295|a 0|b 9|c 0:5|d\na\na b\na c"),
        "0:3|a 2|c 0:1|d | b\na\nb\na c\n"
    );
}

#[test]
fn primary_items_are_written_first_and_there_is_always_one() {
    let mut builder = Problem::builder();
    let secondary = builder.secondary();
    assert_eq!(written(&builder.clone().build()), "0:1|#1 | 1\n");
    let primary = builder.primary();
    builder.name(primary, "1").unwrap();
    builder.option([secondary, primary]).unwrap();
    assert_eq!(written(&builder.build()), "| #1 stands for `1`\n#1 | 1\n1 #1\n");
}

#[test]
fn more_colours_than_characters_stay_apart() {
    let mut builder = Problem::builder();
    let (a, x) = (builder.ranged(0..=2).unwrap(), builder.secondary());
    for colour in (0..9000).chain([8999]) {
        builder.option([Entry::from(a), (x, Colour::new(colour)).into()]).unwrap();
    }
    let file = read(&written(&builder.build())).unwrap();
    assert_eq!(file.problem().item_count(), 4);
    assert_eq!(file.problem().options_with(ItemId::new(3)).len(), 9001);
    let mut lines = described(&file);
    assert!(lines.iter().all(|line| {
        line.split(' ').skip(1).all(|word| word.split(':').nth(1).unwrap().len() == 1)
    }));
    assert_eq!(lines[8999], lines[9000]);
    lines.sort();
    lines.dedup();
    assert_eq!(lines.len(), 9000);
}

#[test]
fn a_negative_cost_is_refused_before_anything_is_written() {
    let mut bytes = Vec::new();
    let error = read("a | x\nx\na |-1").unwrap().write(&mut bytes).unwrap_err();
    assert!(matches!(error, WriteError::NegativeCost { number: 2, cost: -1 }));
    assert!(bytes.is_empty());
}
