@echo off
rem For a double-click on Windows: serves the hall's network, and opens the browser.
setlocal
title Boompje
if not defined BOOMPJE_LOG_LEVEL set "BOOMPJE_LOG_LEVEL=warning"
call "%~dp0scripts\run.cmd" --host 0.0.0.0 --open %*
if %errorlevel% neq 0 pause
