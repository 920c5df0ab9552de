@echo off
rem Installs what the app needs into .venv, then serves it. Arguments go to `manage.py serve`.
rem It tests errorlevel, and compares files with Python, so that it runs the same under Wine.
setlocal
cd /d "%~dp0.."
rem pip comes last, so a .venv without it was interrupted.
if exist .venv\Scripts\pip.exe goto install

rem The launcher, py, may be missing, or may know only an older Python than the one on the path.
set "is_new_enough=import sys; sys.exit(sys.version_info < (3, 11))"
set "system_python=py -3"
%system_python% -c "%is_new_enough%" >nul 2>nul
if %errorlevel% equ 0 goto create
set "system_python=python"
%system_python% -c "%is_new_enough%" >nul 2>nul
if %errorlevel% neq 0 goto no_python

:create
echo Creating .venv
%system_python% -m venv .venv
if %errorlevel% neq 0 goto failed

:install
rem Skipped while the requirements are unchanged, so that the app also starts offline.
.venv\Scripts\python -c "import filecmp, sys; sys.exit(not filecmp.cmp('requirements.txt', '.venv/installed-by-start.txt', shallow=False))" 2>nul
if %errorlevel% equ 0 goto serve
echo Installing requirements.txt into .venv. This takes a few minutes.
.venv\Scripts\python -m pip install --quiet --disable-pip-version-check -r requirements.txt
if %errorlevel% neq 0 goto failed
copy /b /y requirements.txt .venv\installed-by-start.txt >nul

:serve
.venv\Scripts\python manage.py serve %*
if %errorlevel% neq 0 goto failed
exit /b 0

:no_python
echo Python 3.11 or newer is needed. Get it from https://www.python.org/downloads/
:failed
rem After a double click, the window would close before the message could be read.
pause
exit /b 1
