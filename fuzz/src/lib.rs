//! What the targets for answers and certificates share.

use std::sync::LazyLock;

use polycover_input::Input;

/// Small inputs on every grid. Each has a solution.
pub static SUBJECTS: LazyLock<Vec<Input>> = LazyLock::new(|| {
    let files: [&[u8]; 7] = [
        include_bytes!("../subjects/0.toml"),
        include_bytes!("../subjects/1.toml"),
        include_bytes!("../subjects/2.toml"),
        include_bytes!("../subjects/3.toml"),
        include_bytes!("../subjects/4.toml"),
        include_bytes!("../subjects/5.dlx"),
        include_bytes!("../subjects/6.toml"),
    ];
    files.map(|bytes| polycover_input::read(bytes, None, None).unwrap().input).into()
});

/// Checks a file against a subject, and renders the verdict.
pub fn verify(subject: &Input, bytes: &[u8]) {
    let Ok(report) = subject.verify(bytes) else { return };
    assert!(!(report.is_certificate() && report.is_valid()), "a false proof was accepted");
    let text = report.to_text(subject.subject());
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    report.to_json(subject.subject());
}
