//! Work that is done in turns.
//!
//! A method is an `async fn`, only so that it can stop in the middle and go on later. It awaits
//! [`Context::pause`] between pieces of work, which hands control back once its turn is over.
//! Nothing waits for anything else, so there is no runtime: [`Context::take_turn`] polls once.

use std::pin::Pin;
use std::task::{Poll, Waker};

use super::{Context, StopReason, lock};

/// What passes between the scheduler and one method.
#[derive(Default)]
pub(super) struct TurnState {
    /// The span at which the turn is over. Without one it never is.
    end: Option<u64>,
    /// The length of the turn that the method is waiting for.
    wanted: u64,
    /// The ticks that the method expects to have spent when it finishes.
    expected: Option<f64>,
}

impl Context {
    /// Runs `work`, which must spend under this context, for about `ticks`. Gives its result, or
    /// else the least that its next turn should last.
    pub(crate) fn take_turn<T>(
        &self,
        ticks: u64,
        work: Pin<&mut (impl Future<Output = T> + ?Sized)>,
    ) -> Result<T, u64> {
        lock(&self.account.turn).end = Some(self.span().saturating_add(ticks));
        match work.poll(&mut std::task::Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Ok(result),
            Poll::Pending => Err(lock(&self.account.turn).wanted),
        }
    }

    /// Runs `work` to its end.
    pub(crate) fn finish<T>(&self, work: impl Future<Output = T>) -> T {
        let result = self.take_turn(u64::MAX, std::pin::pin!(work));
        result.unwrap_or_else(|_| unreachable!("an endless turn is never over"))
    }

    /// The ticks that each thread may still spend in this turn.
    pub(crate) fn turn_left(&self) -> u64 {
        lock(&self.account.turn).end.map_or(u64::MAX, |end| end.saturating_sub(self.span()))
    }

    /// Waits for a turn that is long enough for a piece of work that cannot pause, and says
    /// whether to go on.
    pub(crate) async fn afford(&self, ticks: u64) -> Result<(), StopReason> {
        if self.turn_left() < ticks {
            lock(&self.account.turn).wanted = ticks;
            let mut has_waited = false;
            std::future::poll_fn(|_| match std::mem::replace(&mut has_waited, true) {
                true => Poll::Ready(()),
                false => Poll::Pending,
            })
            .await;
        }
        self.check()
    }

    /// As [`afford`](Self::afford), and charges for the work in advance.
    pub(crate) async fn pay(&self, ticks: u64) -> Result<(), StopReason> {
        self.afford(ticks).await.map(|()| self.charge(0, ticks))
    }

    /// Waits for the next turn if this one is over, and says whether to go on.
    pub(crate) async fn pause(&self) -> Result<(), StopReason> {
        self.afford(1).await
    }

    /// Forecasts that the work under this context will take `ticks` more.
    pub(crate) fn expect(&self, ticks: f64) {
        lock(&self.account.turn).expected = Some(self.ticks() as f64 + ticks);
    }

    /// The span that is left by the last forecast. Once that is overrun, what is left grows twice
    /// as fast as the overrun, so a forecast that was too low loses its hold by itself.
    pub(crate) fn expected_left(&self) -> Option<f64> {
        let left = lock(&self.account.turn).expected? - self.ticks() as f64;
        Some(left.max(-2.0 * left) * (self.span() + 1) as f64 / (self.ticks() + 1) as f64)
    }
}
