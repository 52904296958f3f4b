# Installs desktop-agent from this checkout with pipx, on Windows, and sets it up.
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

# onnxruntime has no wheel for Python 3.15.
function Find-Python {
    $fits = 'import sys; print(sys.executable); sys.exit(not 11 <= sys.version_info[1] <= 14)'
    foreach ($command in 'py -3.13', 'py -3.12', 'py -3.14', 'py -3.11', 'python', 'python3') {
        $name, $version = $command.Split(' ')
        if (-not (Get-Command $name -ErrorAction SilentlyContinue)) { continue }
        $path = & $name $version -c $fits 2>$null
        if ($LASTEXITCODE -eq 0) { return $path }
    }
    Stop-With 'desktop-agent needs a Python from 3.11 to 3.14. Run: winget install Python.Python.3.13'
}

$python = Find-Python
& $python -m pipx --version *> $null
if ($LASTEXITCODE -ne 0) {
    if ((Read-Host 'pipx is missing. Install it with pip, for your user? [y/N]') -notmatch '^y') {
        Stop-With "Run: $python -m pip install --user pipx"
    }
    Invoke-Program $python ('-m', 'pip', 'install', '--user', 'pipx')
}

Invoke-Program $python ('-m', 'pipx', 'install', '--force', '--python', $python, '--pip-args=--no-compile', $checkout)

$bin = & $python -m pipx environment --value PIPX_BIN_DIR
if ($env:PATH.Split([IO.Path]::PathSeparator) -notcontains $bin) {
    Write-Host "To put desktop-agent on your PATH, run: $python -m pipx ensurepath"
}
$agent = Join-Path $bin 'desktop-agent.exe'
Invoke-Program $agent ('setup')
