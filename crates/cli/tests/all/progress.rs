//! The progress bar, on a real terminal device and off it.

use std::fs::File;
use std::io::Read;

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::support::{command, polycover, root};

const LONG: &str = "count --board 20x20 --pieces dominoes --count any --strategy links --threads 1";

#[test]
fn a_long_count_shows_a_bar_on_a_terminal() {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let device = ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
    let terminal = File::options().write(true).open(device).unwrap();
    tcsetwinsize(&terminal, Winsize { ws_row: 24, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 })
        .unwrap();
    let mut child = command(&root(), &format!("{LONG} --timeout 30"))
        .env("TERM", "xterm")
        .stderr(terminal)
        .spawn()
        .unwrap();
    let (mut screen, mut shown, mut buffer) = (File::from(screen), String::new(), [0; 512]);
    while let (false, Ok(read @ 1..)) = (shown.contains("so far"), screen.read(&mut buffer)) {
        shown += &String::from_utf8_lossy(&buffer[..read]);
    }
    child.kill().unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"");
    for part in ["[", "%, ", " solutions met, ", " nodes/s, "] {
        assert!(shown.contains(part), "{shown:?}");
    }
}

#[test]
fn nothing_of_it_reaches_a_pipe() {
    let run = polycover(&format!("{LONG} --timeout 1.5")).exits(3);
    assert!(!run.stderr.contains(['%', '\r', '\x1b']), "{:?}", run.stderr);
}
