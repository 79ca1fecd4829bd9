//! Race files. They are read, and never run.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("race.toml");
    std::fs::write(&path, bytes).unwrap();
    let _ = polycover_lab::Race::read(path);
});
