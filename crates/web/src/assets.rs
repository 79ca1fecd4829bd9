//! The embedded page. A request picks from this table, and never names a path on disk.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!($folder, $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed!("../assets/":
    "index.html", "style.css", "icon.svg", "api.js", "board.js", "dom.js", "draft.js", "files.js",
    "geometry.js", "grid-view.js", "main.js", "mines.js", "paint.js", "piece-editor.js", "pieces.js",
    "placing.js", "solid.js", "solving.js", "store.js", "thumbnail.js",
);

/// Copies of files in the repository's `examples`, which a published crate could not reach.
pub(crate) const EXAMPLES: &[(&str, &str)] = embed!("../assets/examples/":
    "pentominoes.toml", "scott.toml", "half-solved.toml", "calendar.toml", "kanoodle.toml",
    "chequered.toml", "mutilated-chessboard.toml", "soma.toml", "bedlam.toml", "tetris-cube.toml",
    "hexiamonds.toml", "tetrahexes.toml",
    "kanoodle-pyramid.toml", "iq-puzzler-pro-pyramid.toml",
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
