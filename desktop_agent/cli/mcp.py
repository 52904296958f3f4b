"""`desktop-agent mcp`"""

from desktop_agent.cli import options


def mcp(
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    mode: options.Mode = None,
    yes: options.Yes = False,
    sandbox: options.Sandbox = False,
    sandbox_home: options.SandboxHome = None,
    wait: options.Wait = 0,
) -> None:
    """Serve the agent and its skills to another agent, over the Model Context Protocol."""
    from desktop_agent.mcp.server import serve

    serve(
        model=model,
        base_url=base_url,
        mode=mode,
        yes=yes,
        sandbox=sandbox,
        sandbox_home=sandbox_home,
        wait=wait,
    )
