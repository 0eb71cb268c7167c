"""The parts that the SVG pictures of trees share: colours, text and small boards."""

INKS = {"x": "#c9481a", "o": "#0b6fa8", "d": "#7b7b85", None: "black"}
FILLS = {"x": "#ffe0d1", "o": "#d3ecfb", "d": "#f1f1f1", None: "white"}

# One board is drawn in a square of 30 units.
DEFINITIONS = f"""<style>
text {{ font-family: Helvetica, Arial, 'DejaVu Sans', sans-serif; fill: #22242e }}
.halo {{ fill: white; stroke: white; stroke-width: .3em; stroke-linejoin: round }}
path, circle {{ fill: none; stroke-linecap: round }}
</style>
<defs>
<path id="grid" d="M10 2V28M20 2V28M2 10H28M2 20H28" stroke="#9a9aa3" stroke-width=".5"/>
<path id="x" d="M2.8 2.8L7.2 7.2M7.2 2.8L2.8 7.2" stroke="{INKS["x"]}" stroke-width="1.4"/>
<circle id="o" cx="5" cy="5" r="2.5" stroke="{INKS["o"]}" stroke-width="1.3"/>
</defs>"""


def text(x: float, y: float, size: float, words: str, style: str = "") -> str:
    """Return an SVG text element. `words` are always our own, so they are not escaped."""
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.1f}" style="{style}">{words}</text>'


def label(x: float, y: float, size: float, words: str, style: str = "") -> str:
    """Return centered text with a white halo, which keeps it legible over lines."""
    centered = text(x, y, size, words, f"text-anchor: middle; {style}")
    return (
        text(x, y, size, words, "text-anchor: middle").replace("<text", '<text class="halo"')
        + centered
    )


def marks(layout: str) -> str:
    used = (
        f'<use href="#{mark}" x="{cell % 3 * 10}" y="{cell // 3 * 10}"/>'
        for cell, mark in enumerate(layout)
        if mark != "_"
    )
    return f'<use href="#grid"/>{"".join(used)}'


def placed(x: float, y: float, size: float, drawing: str) -> str:
    """Scale a drawing of 30 units to `size`, and put the middle of its top edge at x and y."""
    return (
        f'<g transform="translate({x - size / 2:.2f} {y:.2f}) scale({size / 30:.4f})">{drawing}</g>'
    )


def document(title: str, width: float, height: float, parts: list[str], scale: float = 1) -> str:
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}">'
    )
    paper = '<rect width="100%" height="100%" fill="white"/>'
    return "\n".join([start, f"<title>{title}</title>", DEFINITIONS, paper, *parts, "</svg>"])
