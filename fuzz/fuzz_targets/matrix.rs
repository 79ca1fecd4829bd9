//! Matrices of 0s and 1s. What is read has names that Knuth's format can hold.

#![no_main]

use polycover_input::{Input, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in [Some("matrix.csv"), None] {
        let Ok(loaded) = read(bytes, name, None) else { continue };
        let Input::Dlx(document) = loaded.input else { continue };
        let problem = document.problem();
        for option in problem.options() {
            assert_eq!(document.option(document.number(option)), Some(option));
        }
        assert!(problem.items().all(|item| !problem.name(item).contains([' ', ':', '|'])));
    }
});
