"""The table and the installer as a web site: see docs/browser.md."""
