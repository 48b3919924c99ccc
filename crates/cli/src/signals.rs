//! Ctrl-C and its like, which would otherwise end the program with no chance to tidy up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::{consts, flag};

/// Calls `stop` soon after the program is told to end. If that cannot be arranged, signals end it as they always do.
pub fn on_interruption(stop: fn() -> !) {
    const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
    let told = Arc::new(AtomicBool::new(false));
    let watched = Arc::clone(&told);
    // A handler may do no more than raise a flag.
    let watcher = thread::Builder::new().spawn(move || {
        while !watched.load(Ordering::Relaxed) {
            thread::sleep(BETWEEN_LOOKS);
        }
        stop()
    });
    if watcher.is_err() {
        return;
    }
    let watch = |signal| flag::register(signal, Arc::clone(&told)).ok();
    watch(consts::SIGINT);
    watch(consts::SIGTERM);
    #[cfg(unix)]
    {
        // `nohup` takes the terminal away, and a hang-up must then stay ignored.
        if std::io::IsTerminal::is_terminal(&std::io::stderr()) {
            watch(consts::SIGHUP);
        }
        // With this caught, a file that outgrows its limit is an ordinary error of writing.
        flag::register(consts::SIGXFSZ, Arc::default()).ok();
    }
}
