@echo off
rem Finds a Python for scripts\environment.py. Usage: scripts\environment.cmd LOCK_FILE
setlocal
rem The newest Python may lack wheels, so the one that environment.py recommends goes before it.
set "python=py -3.13"
call %python% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if %errorlevel% equ 0 goto found
set "python=py -3"
call %python% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if %errorlevel% equ 0 goto found
set "python=python"
call %python% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if %errorlevel% equ 0 goto found
echo Boompje needs Python 3.11 or newer. Install it from https://www.python.org/downloads/ and try again.
exit /b 1

:found
call %python% "%~dp0environment.py" %1
exit /b %errorlevel%
