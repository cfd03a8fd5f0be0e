//! The launch helper's main loop. It has one thread and stays small.

use std::ffi::OsString;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::channel::Channel;
use super::kernel;
use super::kernel::interface::Kernel;
use super::messages::{Reply, Request};
use super::service::Keeper;
use super::supervise::supervise;
use crate::launch::Confinement;

/// The first argument that makes the binary a helper. The folder and the confinement follow.
pub const HELPER_COMMAND: &str = "__launch";

pub fn serve(mut args: impl Iterator<Item = OsString>) -> ExitCode {
    let Some(folder) = args.next().map(PathBuf::from) else { return ExitCode::FAILURE };
    let named = args.next().unwrap_or_default();
    let Some(confinement) =
        Confinement::ALL.into_iter().find(|confinement| named == confinement.argument())
    else {
        return ExitCode::FAILURE;
    };
    let Ok(socket) = io::stdin().as_fd().try_clone_to_owned() else { return ExitCode::FAILURE };
    let mut channel = Channel::new(UnixStream::from(socket));
    // Only a judge can be at the other end, so a stray `judge __launch DIR` removes nothing.
    if rustix::net::getpeername(&channel).is_err() {
        return ExitCode::FAILURE;
    }
    let served = answer_requests(&mut channel, &folder, confinement);
    if let Err(error) = &served {
        _ = channel.send(&Reply::Broken(error.into()), &[]);
    }
    _ = std::fs::remove_dir_all(&folder);
    if served.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn answer_requests(
    channel: &mut Channel,
    folder: &Path,
    confinement: Confinement,
) -> io::Result<()> {
    let mut kernel = kernel::open(folder, confinement)?;
    let mut keeper = None;
    let answered = answer_each(channel, kernel.as_mut(), &mut keeper, folder);
    if let Some(keeper) = &mut keeper {
        keeper.dismiss(kernel.as_mut());
    }
    answered
}

fn answer_each(
    channel: &mut Channel,
    kernel: &mut dyn Kernel,
    keeper: &mut Option<Keeper>,
    folder: &Path,
) -> io::Result<()> {
    while let Some(request) = channel.receive()? {
        let finished = match (request, &mut *keeper) {
            (Request::Launch(launch), None) => {
                let streams = channel.take_fds();
                supervise(kernel, channel, &launch, streams, folder)
            }
            (Request::Serve(service), None) => {
                *keeper = Some(Keeper::new(service, channel.take_fds())?);
                continue;
            }
            (Request::Turn(turn), Some(keeper)) => keeper.take_turn(kernel, channel, &turn, folder),
            (Request::Abort | Request::Sample, _) => continue,
            _ => return Err(io::ErrorKind::InvalidInput.into()),
        };
        let reply = match finished {
            Ok(finished) => Reply::Finished(Box::new(finished)),
            Err(error) => Reply::Refused((&error).into()),
        };
        channel.send(&reply, &[])?;
    }
    Ok(())
}
