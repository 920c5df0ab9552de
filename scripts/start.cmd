@echo off
rem Installs what the app needs into .venv, then serves it. Arguments go to `manage.py serve`.
setlocal
cd /d "%~dp0.."
if exist .venv\Scripts\python.exe goto install
set "system_python=python"
where py >nul 2>nul && set "system_python=py -3"
%system_python% -c "import sys; sys.exit(sys.version_info < (3, 11))" || goto no_python
%system_python% -m venv .venv || goto failed

:install
rem Skipped while the requirements are unchanged, so that the app also starts offline.
fc /b requirements.txt .venv\installed-by-start.txt >nul 2>nul && goto serve
echo Installing requirements.txt into .venv
.venv\Scripts\python -m pip install --quiet --disable-pip-version-check -r requirements.txt || goto failed
copy /b /y requirements.txt .venv\installed-by-start.txt >nul

:serve
.venv\Scripts\python manage.py serve %* || goto failed
exit /b 0

:no_python
echo Python 3.11 or newer is needed. Get it from https://www.python.org/downloads/
:failed
rem After a double click, the window would close before the message could be read.
pause
exit /b 1
