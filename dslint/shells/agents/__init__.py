"""The hook, the MCP server and the skills for coding agents."""
