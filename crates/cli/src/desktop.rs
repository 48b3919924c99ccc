//! What only the system's own programs can do or tell.

use std::env::{self, consts::OS};
use std::net::{IpAddr, Ipv4Addr};
use std::path::Path;
use std::process::{Command, Stdio};

/// Opens a page in the user's browser, if they have a screen.
pub fn show(page: &Path) {
    let opener = match OS {
        "macos" => "open",
        "windows" => "explorer",
        // With no screen it would start a text browser in our terminal.
        _ if ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| env::var_os(name).is_none()) => return,
        _ => "xdg-open",
    };
    let mut command = Command::new(opener);
    command.arg(page).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // Ctrl-C is to close the studio, and not the browser with it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    std::thread::spawn(move || command.status());
}

/// The address that other machines on its network are likeliest to know this one by.
pub fn own_address() -> Option<IpAddr> {
    let (program, arguments): (_, &[_]) = match OS {
        "linux" => ("hostname", &["-I"]),
        "windows" => ("ipconfig", &[]),
        _ => ("ifconfig", &[]),
    };
    let listing = Command::new(program).args(arguments).output().ok()?.stdout;
    let listing = String::from_utf8_lossy(&listing);
    let all = listing.split_whitespace().filter_map(|word| word.parse::<Ipv4Addr>().ok());
    // A mask is written like an address.
    let usable = all.filter(|it| !it.is_loopback() && !it.is_link_local() && it.octets()[0] != 255);
    usable.min_by_key(|it| !it.is_private()).map(IpAddr::from)
}
