//! What the machine lets this process have. Each figure is read once, since reading costs more
//! than a small job.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// Tables may always take this much.
const LEAST_MEMORY: u64 = 16 << 20;

/// What a machine that tells nothing is taken to have free.
const UNKNOWN_MEMORY: u64 = 2 << 30;

/// A thread's stack, and the first pages of its allocator's arena.
const THREAD_DATA: u64 = 3 << 20;

/// The same in address space, of which glibc sets 64 MiB aside for each arena.
const THREAD_ADDRESSES: u64 = THREAD_DATA + (64 << 20);

/// The threads beside the searching ones: for progress, for output, for signals.
const OTHER_THREADS: u64 = 2;

static MAPPINGS: LazyLock<Vec<Mappings>> = LazyLock::new(Mappings::limited);

/// The cores that this process may use.
pub(crate) static CORES: LazyLock<usize> =
    LazyLock::new(|| threads(std::thread::available_parallelism().map_or(1, usize::from)));

/// As many of `asked` threads as there is room for.
pub(crate) fn threads(asked: usize) -> usize {
    MAPPINGS.iter().map(|limit| saturate(limit.threads())).fold(asked, usize::min)
}

/// The bytes that tables may take: what was `asked` if the process can have that, and by default
/// half of what is free.
pub(crate) fn memory(asked: Option<usize>) -> usize {
    static FREE: LazyLock<u64> = LazyLock::new(|| free_memory().unwrap_or(UNKNOWN_MEMORY));
    match asked {
        Some(little) if little as u64 <= LEAST_MEMORY => little,
        _ => saturate(table_bytes(asked.map(|bytes| bytes as u64), *FREE, &MAPPINGS)),
    }
}

fn saturate(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX / 4)
}

fn table_bytes(asked: Option<u64>, free: u64, limits: &[Mappings]) -> u64 {
    let resident = asked.map_or(free / 2, |asked| asked.min(free / 4 * 3));
    limits.iter().map(Mappings::table_bytes).fold(resident, u64::min).max(LEAST_MEMORY)
}

/// The memory that is free on the machine, and within the process's cgroup and all those above it.
fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let own = sysinfo::get_current_pid().ok().and_then(|pid| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
        system.process(pid)?.cgroup_limits()
    });
    // A group's own figure for free memory counts cached files as used, though they give way.
    let groups = own.into_iter().chain(system.cgroup_limits());
    let rooms = groups.map(|group| group.total_memory.saturating_sub(group.rss));
    (system.total_memory() > 0).then(|| rooms.fold(system.available_memory(), u64::min))
}

/// A limit on what the process maps, touched or not, as `ulimit -v` and `ulimit -d` set one.
struct Mappings {
    /// The bytes that are left.
    room: u64,
    /// The bytes that a thread takes just by running.
    per_thread: u64,
}

impl Mappings {
    #[cfg(target_os = "linux")]
    fn limited() -> Vec<Self> {
        use rustix::process::{Resource, getrlimit};

        let used = |key: &str| -> Option<u64> {
            let status = std::fs::read_to_string("/proc/self/status").ok()?;
            let size = status.lines().find_map(|line| line.strip_prefix(key))?;
            Some(size.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
        };
        let limit = |(resource, key, per_thread)| {
            let room = getrlimit(resource).current?.saturating_sub(used(key).unwrap_or(0));
            Some(Self { room, per_thread })
        };
        let kinds =
            [(Resource::As, "VmSize:", THREAD_ADDRESSES), (Resource::Data, "VmData:", THREAD_DATA)];
        kinds.into_iter().filter_map(limit).collect()
    }

    #[cfg(not(target_os = "linux"))]
    fn limited() -> Vec<Self> {
        Vec::new()
    }

    /// The most searching threads: they may take a third of the room.
    fn threads(&self) -> u64 {
        (self.room / 3 / self.per_thread).max(1)
    }

    /// Half of what the threads leave, since a table that grows maps up to twice what it holds.
    fn table_bytes(&self) -> u64 {
        let threads = (self.threads() + OTHER_THREADS) * self.per_thread;
        self.room.saturating_sub(threads) / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: u64 = 1 << 20;

    #[test]
    fn tables_get_half_by_default_and_never_all() {
        assert_eq!(table_bytes(None, 64 * MIB, &[]), 32 * MIB);
        assert_eq!(table_bytes(Some(40 * MIB), 64 * MIB, &[]), 40 * MIB);
        assert_eq!(table_bytes(Some(8000 * MIB), 64 * MIB, &[]), 48 * MIB);
        assert_eq!(table_bytes(None, 0, &[]), LEAST_MEMORY);
    }

    #[test]
    fn threads_and_grown_tables_fit_a_limit_on_mappings() {
        for per_thread in [THREAD_DATA, THREAD_ADDRESSES] {
            for room in [300, 1000, 4000, 64_000].map(|size| size * MIB) {
                let limit = Mappings { room, per_thread };
                let threads = (limit.threads() + OTHER_THREADS) * per_thread;
                let tables = table_bytes(Some(u64::MAX), u64::MAX, &[limit]);
                assert!(threads + 2 * tables <= room && tables > room / 8, "{room}");
            }
        }
    }
}
