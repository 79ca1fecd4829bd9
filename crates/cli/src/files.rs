//! Reading what the user names, and writing without ever leaving half a file.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use crate::error::{Error, InFile, Result};
use crate::output;

/// The most that any command reads from one file.
const MAX_BYTES: u64 = polycover_api::MAX_BYTES as u64;

/// The contents of a file, and what to call it in messages.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

/// Reads a file, or standard input for `-`.
pub(crate) fn read(path: impl AsRef<Path>) -> Result<Source> {
    let path = path.as_ref();
    let mut bytes = Vec::new();
    let (name, size) = if path == Path::new("-") {
        if io::stdin().is_terminal() {
            output::note("reading from the keyboard; end with Ctrl-D");
        }
        ("standard input".to_owned(), io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes))
    } else {
        let name = path.display().to_string();
        let file = File::open(path).in_file(&name)?;
        let size = file.metadata().in_file(&name)?.len();
        if size > MAX_BYTES {
            return Err(too_large(&name));
        }
        bytes.reserve(size as usize);
        (name, file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
    };
    if size.in_file(&name)? as u64 > MAX_BYTES {
        return Err(too_large(&name));
    }
    Ok(Source { name, bytes })
}

fn too_large(name: &str) -> Error {
    Error::new(format_args!("{name}: the file is larger than the limit of {} GiB", MAX_BYTES >> 30))
}

/// Writes a file, or standard output for `-`. What the file held stays if the write fails.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if path == Path::new("-") {
        return Ok(output::Out.write_all(bytes)?);
    }
    // A link, a device or a pipe must be written through, not replaced.
    let special = fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file());
    if special { fs::write(path, bytes) } else { replace(path, bytes) }.in_file(path.display())
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // Made by hand so that it gets the usual permissions rather than private ones.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(metadata) = fs::metadata(path) {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.persist(path).map(drop).map_err(|error| error.error)
}

/// Fails if a file could not be put at `path` for want of a folder. Call it before long work.
pub(crate) fn check_folder(path: &Path) -> Result<()> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        _ if path.is_dir() => Err("this is a folder").in_file(path.display()),
        Some(folder) if !folder.is_dir() => {
            Err("there is no such folder").in_file(folder.display())
        }
        _ => Ok(()),
    }
}
