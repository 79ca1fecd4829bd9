//! The table of expected answers that `bench` reads.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err((line, _)) = polycover_lab::read_answers(text, polycover_lab::Job::Count) {
        assert!((1..=1 + text.matches('\n').count() as u64).contains(&line));
    }
});
