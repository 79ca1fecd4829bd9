//! Minesweeper positions. Small ones are analysed too.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = polycover_spec::decode(bytes) else { return };
    let Ok(position) = polycover_mines::Position::read(&text) else { return };
    if position.rows().map(<[_]>::len).sum::<usize>() <= 30 {
        position.analyze_within(&dlx::Settings::default().threads(1).start()).unwrap();
    }
});
