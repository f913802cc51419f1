#!/bin/sh
# For a double-click on macOS: serves the hall's network, and opens the browser.
export BOOMPJE_LOG_LEVEL="${BOOMPJE_LOG_LEVEL:-warning}"
exec "$(dirname "$0")/scripts/run" --host 0.0.0.0 --open "$@"
