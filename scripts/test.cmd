@echo off
rem Runs the tests of the rules. Many of the others need Unix. Arguments go to pytest.
setlocal
cd /d "%~dp0.."
call scripts\environment.cmd requirements-dev.lock
if %errorlevel% neq 0 exit /b 1
set "tests=%*"
if not defined tests set "tests=tests\rules"
.venv\Scripts\python.exe -X utf8 -m pytest %tests%
exit /b %errorlevel%
