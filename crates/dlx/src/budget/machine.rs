//! What the machine offers. Each figure is read once, since reading costs more than a small job.

use std::sync::LazyLock;

/// The cores that this process may use.
pub(crate) static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// Half of the memory that is available, within a container's limit if there is one.
pub(crate) static DEFAULT_MEMORY: LazyLock<usize> = LazyLock::new(|| {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    if system.total_memory() == 0 {
        return 1 << 30;
    }
    let container =
        system.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
    let available = system.available_memory().min(container.unwrap_or(u64::MAX));
    usize::try_from(available / 2).unwrap_or(usize::MAX / 4).max(16 << 20)
});
