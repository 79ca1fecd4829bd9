//! The embedded page. A request picks from this table, and never names a path on disk.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!($folder, $name)))),*]
    };
}

pub(crate) const FILES: &[(&str, &str)] = embed!("../assets/":
    "api.js", "dom.js", "fields.js", "focus.js", "icon.svg", "index.html", "main.js", "memo.js",
    "menu.js", "style.css", "drawing/geometry.js", "drawing/grid-view.js", "drawing/layer.js",
    "drawing/scenes.js", "drawing/solid.js", "drawing/strokes.js", "drawing/thumbnail.js",
    "drawing/tints.js", "parts/board.js", "parts/exports.js", "parts/files.js", "parts/folds.js",
    "parts/inspection.js", "parts/mines.js", "parts/piece-editor.js", "parts/pieces.js",
    "parts/placing.js", "parts/rules.js", "parts/searching.js", "parts/solid-view.js",
    "parts/solving.js", "parts/stepping.js", "parts/table-view.js", "parts/tables.js",
    "parts/tools.js", "state/board-edits.js", "state/draft.js", "state/fitting.js",
    "state/history.js", "state/keeping.js", "state/labels.js", "state/piece-edits.js",
    "state/plan.js", "state/result.js", "state/rows.js", "state/shown.js", "state/slots.js",
    "state/store.js", "state/tray-edits.js", "state/version-1.js",
);

/// Copies of files in the repository's `examples`, which a published crate could not reach.
pub(crate) const EXAMPLES: &[(&str, &str)] = embed!("../assets/examples/":
    "pentominoes.toml", "scott.toml", "half-solved.toml", "calendar.toml", "kanoodle.toml",
    "chequered.toml", "mutilated-chessboard.toml", "soma.toml", "bedlam.toml", "tetris-cube.toml",
    "hexiamonds.toml", "tetrahexes.toml", "genius-square.toml", "iq-puzzler-pro.toml",
    "kanoodle-pyramid.toml", "iq-puzzler-pro-pyramid.toml", "burr.toml", "boxed.toml",
);

pub(crate) async fn serve(uri: Uri) -> Response {
    let wanted = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let Some(&(name, text)) = FILES.iter().find(|(name, _)| *name == wanted) else {
        return (StatusCode::NOT_FOUND, "there is no such page").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}
