@echo off
rem Serves Boompje from this checkout. Flags go to `boompje serve`.
call "%~dp0environment.cmd" requirements.lock
if %errorlevel% neq 0 exit /b 1
"%~dp0..\.venv\Scripts\python.exe" -m api.cli serve %*
exit /b %errorlevel%
