"""Render Jinja templates to self-contained HTML pages with inlined styles and scripts."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from sim.i18n import format_message, get_language
from sim.rendering import notebook

_IFRAME_TEMPLATE = Markup(
    '<iframe title="{}" srcdoc="{}" style="width: 100%; height: 760px; border: 0"></iframe>'
)


def render_template(template_path: str, title: str, *directories: Path, **context: object) -> str:
    """Render a complete page.

    Args:
        template_path: "directory/file", as for every template and asset. The shared ones are in `pages`.
        title: The page's title.
        *directories: Further directories of templates and assets.
        **context: The template's variables.
    """
    template = _get_environment(directories).get_template(template_path)
    return template.render(title=title, language=get_language(), **context)


def wrap_in_iframe(page_html: str, title: str) -> str:
    """Wrap `page_html` in an iframe, which isolates its styles, scripts and key handlers in a notebook."""
    return str(_IFRAME_TEMPLATE.format(title, page_html))


@cache
def _get_environment(directories: tuple[Path, ...]) -> Environment:
    """Return the autoescaping Jinja environment for the shared templates and those in `directories`."""
    loader = PrefixLoader(
        {path.name: FileSystemLoader(path) for path in (Path(__file__).parent, *directories)}
    )
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        say=format_message, asset=lambda name: Markup(loader.get_source(environment, name)[0])
    )
    environment.globals.update(
        part=notebook.render_section, bullets=notebook.render_bullets, table_style=notebook.STYLE
    )
    environment.globals.update(
        sentence=notebook.render_sentence,
        breakable=notebook.insert_word_breaks,
        with_code=notebook.render_inline_code,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment
