#!/bin/sh
# For a double-click on macOS: serves the hall's network, and opens the browser.
export BOOMPJE_LOG_LEVEL="${BOOMPJE_LOG_LEVEL:-warning}"
[ -x "$0" ] || chmod +x "$0" || true # lost in a ZIP file, and needed for the next double-click
exec sh "$(dirname "$0")/scripts/run" --host 0.0.0.0 --open "$@"
