"""Pictures: one scene of plain shapes, written as SVG, PNG, TikZ or a replay."""
