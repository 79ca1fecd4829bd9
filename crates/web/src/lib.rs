//! The puzzle editor: a page, and a loopback server that is a thin layer over the libraries.
//! The page is embedded, and its routes are private to it and change with it.
//!
//! ```no_run
//! let server = polycover_web::Server::bind(0)?;
//! println!("{}", server.url());
//! server.run()?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod assets;
mod catalogue;
mod compat;
mod draft;
mod exports;
mod fault;
mod files;
mod guard;
mod jobs;
mod mines;
mod reasons;
mod search;
mod solutions;
mod tables;
#[cfg(test)]
mod tests;
mod tile;
mod variants;

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};

/// The most bytes in a request.
const REQUEST_BYTES: usize = 16 << 20;

/// The editor's server, listening but not yet answering.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Listens on `port` of 127.0.0.1, or on any free port if that is 0.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    /// The address of the editor.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        let routes = Router::new()
            .route("/page/catalogue", get(catalogue::catalogue))
            .route("/page/board", post(catalogue::board))
            .route("/page/set", post(catalogue::set))
            .route("/page/ways", post(catalogue::ways))
            .route("/page/open", post(files::open))
            .route("/page/inspect", post(files::inspect))
            .route("/page/save", post(files::save))
            .route("/page/picture", post(exports::picture))
            .route("/page/burrtools", post(exports::burrtools))
            .route("/page/solids", post(exports::solids))
            .route("/page/booklet", post(exports::booklet))
            .route("/page/strip", post(variants::strip))
            .route("/page/box", post(variants::boxed))
            .route("/page/position", post(mines::read))
            .route("/page/search", post(search::start))
            .fallback(get(assets::serve))
            .layer(DefaultBodyLimit::max(REQUEST_BYTES))
            .layer(middleware::from_fn(guard::own_page_only))
            .with_state(guard::Limits::new());
        self.listener.set_nonblocking(true)?;
        // All slow work runs on threads of its own, so one thread answers every request.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await
        })
    }
}
