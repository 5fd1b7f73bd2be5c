"""One subcommand a file. Each has a docstring for its help, `arguments(parser)` and `run(args)`."""

import argparse
import os


def add_port(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        default=os.environ.get("FINCA_PORT") or None,
        help="a device name or a pyserial URL (default: FINCA_PORT, or else search USB)",
    )


def tcp_port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 1 << 16):
        raise argparse.ArgumentTypeError("must be a port number from 0 to 65535")
    return int(text)
