# Installs desktop-agent from this checkout with pipx, on Windows, pulls a model and runs the demo.
# Run: powershell -ExecutionPolicy Bypass -File packaging\quickstart.ps1
$checkout = Split-Path -Parent $PSScriptRoot

function Stop-With([string] $message, [int] $status = 4) {
    [Console]::Error.WriteLine($message)
    exit $status
}

# PowerShell goes on after a program has failed.
function Invoke-Program([string] $program, [string[]] $arguments) {
    & $program @arguments
    if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }
}

function Find-Python {
    foreach ($name in 'py', 'python', 'python3') {
        if (-not (Get-Command $name -ErrorAction SilentlyContinue)) { continue }
        $path = & $name -c 'import sys; print(sys.executable); sys.exit(sys.version_info < (3, 11))' 2>$null
        if ($LASTEXITCODE -eq 0) { return $path }
    }
    Stop-With 'desktop-agent needs Python 3.11 or newer. Run: winget install Python.Python.3.13'
}

function Test-Compiler {
    $vswhere = "${env:ProgramFiles(x86)}\Microsoft Visual Studio\Installer\vswhere.exe"
    $tools = 'Microsoft.VisualStudio.Component.VC.Tools.x86.x64'
    (Test-Path $vswhere) -and (& $vswhere -products '*' -requires $tools -property installationPath)
}

$python = Find-Python
& $python -m pipx --version *> $null
if ($LASTEXITCODE -ne 0) {
    if ((Read-Host 'pipx is missing. Install it with pip, for your user? [y/N]') -notmatch '^y') {
        Stop-With "Run: $python -m pip install --user pipx"
    }
    Invoke-Program $python ('-m', 'pip', 'install', '--user', 'pipx')
}

$local = Test-Compiler
$source = $checkout
if ($local) {
    $source += '[local]'
    Write-Host 'Installing desktop-agent. The first time, llama.cpp compiles for up to 10 minutes.'
}
Invoke-Program $python ('-m', 'pipx', 'install', '--force', '--python', $python, $source)

$bin = & $python -m pipx environment --value PIPX_BIN_DIR
if ($env:PATH.Split([IO.Path]::PathSeparator) -notcontains $bin) {
    Write-Host "To put desktop-agent on your PATH, run: $python -m pipx ensurepath"
}
$agent = Join-Path $bin 'desktop-agent.exe'
if (-not $local) {
    Invoke-Program $agent ('model', 'pull', 'multilingual')
    Write-Host 'Installed. Skills, steps and remote models work now. A local model needs a C++'
    Write-Host 'compiler: install it as docs\install.md says, and run this again.'
    exit 0
}
Invoke-Program $agent ('model', 'pull')
Invoke-Program $agent ('demo')
