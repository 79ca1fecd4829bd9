//! No command writes over a file that it reads.

use crate::support::Folder;

const PUZZLE: &str = "board = '2x2'\n[[pieces]]\nset = 'dominoes'\ncount = 2\n";

#[test]
fn every_command_refuses_to_write_over_its_input() {
    let folder = Folder::new();
    folder.write("f.svg", PUZZLE).write("f.csv", "a b\na b\n").write("g.dlx", "a\na\n");
    folder.run("split f.svg --jobs 1 -o .").exits(0);
    for (arguments, file) in [
        ("solve f.svg -o f.svg", "f.svg"),
        ("sample f.svg -o ./f.svg", "f.svg"),
        ("best f.svg --output=f.svg", "f.svg"),
        ("explain f.svg -o f.svg", "f.svg"),
        ("export f.svg --to lp -o f.svg", "f.svg"),
        ("work 1.job -o 1.job", "1.job"),
        ("bench g.dlx f.csv -o other.html -o f.csv", "f.csv"),
    ] {
        let before = folder.read(file);
        folder.run(arguments).refuses("this is the input");
        assert_eq!(folder.read(file), before, "{arguments}");
    }
    folder.write("old.svg", "").run("solve f.svg -o old.svg").exits(0);
    assert!(folder.read("old.svg").starts_with("<svg"));
}

#[cfg(unix)]
#[test]
fn a_link_to_the_input_and_a_redirected_input_are_the_input() {
    use crate::support::{Run, command};

    let folder = Folder::new();
    let path = |name| folder.path().join(name);
    folder.write("f.svg", PUZZLE);
    std::os::unix::fs::symlink(path("f.svg"), path("link.svg")).unwrap();
    folder.run("solve f.svg -o link.svg").refuses("this is the input");

    let mut redirected = command(folder.path(), "solve - -o f.svg");
    redirected.stdin(std::fs::File::open(path("f.svg")).unwrap());
    Run::wait(redirected.spawn().unwrap()).refuses("this is the input");
    assert_eq!(folder.read("f.svg"), PUZZLE);
}
