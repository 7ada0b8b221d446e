"""The draft and the tests as a folder of Markdown and YAML."""
