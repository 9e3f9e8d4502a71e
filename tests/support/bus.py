"""A private D-Bus that starts no services by itself."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from bot.desktop.processes import running

_CONFIG = """<busconfig>
  <type>session</type> <listen>unix:path={socket}</listen> <auth>EXTERNAL</auth>
  <policy context="default"><allow send_destination="*"/> <allow receive_sender="*"/> <allow own="*"/></policy>
</busconfig>"""


@contextmanager
def private_bus():
    """Yields its address."""
    with tempfile.TemporaryDirectory(prefix="bus-") as folder:
        config = Path(folder, "config")
        config.write_text(_CONFIG.format(socket=Path(folder, "socket")))
        command = ["dbus-daemon", "--nofork", "--print-address", f"--config-file={config}"]
        with running(command, stdout=subprocess.PIPE) as daemon:
            yield daemon.stdout.readline().decode().strip()
