//! BurrTools files, packed or plain.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = polycover_spec::BurrTools::read(bytes) else { return };
    for problem in 0..=file.problem_count().min(8) + 1 {
        let _ = (file.puzzle(problem), file.warnings(problem));
    }
});
