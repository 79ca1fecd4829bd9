//! A search as a response: lines of JSON for as long as it runs. It ends when nobody listens.

use std::convert::Infallible;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use polycover_api::{Monitor, Settings};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::fault::Fault;
use crate::guard::Limits;
use crate::jobs::Job;

/// Progress is sent this often, which is also how a connection that died silently is noticed.
const HEARTBEAT: Duration = Duration::from_millis(120);

/// The memory for one search's tables. The browser needs some too.
const MEMORY: usize = 1 << 30;

/// The receiving end of a search. The server drops it when the page closes the connection.
struct Listener {
    events: mpsc::Receiver<Value>,
    monitor: Monitor,
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

impl Listener {
    async fn next(&mut self) -> Option<Value> {
        tokio::time::timeout(HEARTBEAT, self.events.recv()).await.unwrap_or_else(|_| {
            Some(json!({
                "event": "progress",
                "nodes": self.monitor.nodes(),
                "solutions": self.monitor.solutions(),
                "share": self.monitor.share_done(),
            }))
        })
    }
}

pub(crate) async fn start(
    State(limits): State<Limits>,
    Json(job): Json<Job>,
) -> Result<Body, Fault> {
    let permit = limits.admit_search()?;
    let (sender, events) = mpsc::channel(16);
    let monitor = Monitor::new();
    let settings = Settings::default().monitor(&monitor).memory(MEMORY);
    std::thread::Builder::new().spawn(move || {
        let send = |event: Value| drop(sender.blocking_send(event));
        let last = job
            .run(settings, &send)
            .unwrap_or_else(|fault| json!({"event": "fault", "fault": fault}));
        drop(permit);
        send(last);
    })?;
    let lines = futures_util::stream::unfold(Listener { events, monitor }, async |mut listener| {
        let line = format!("{}\n", listener.next().await?);
        Some((Ok::<_, Infallible>(line), listener))
    });
    Ok(Body::from_stream(lines))
}
