"""The `%%bbc` cell magic, for Jupyter and IPython. Only `magic` imports IPython."""
