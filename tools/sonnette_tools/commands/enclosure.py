"""`sonnette enclosure`"""

from pathlib import Path

import click
from rich.progress import track

from sonnette_tools.errors import UserError


@click.command("enclosure")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default=".",
    help="The folder under which to write enclosure/ and docs/images/. By default, this one.",
)
@click.option("--pictures/--no-pictures", default=True, help="The pictures take a few minutes.")
def command(out: Path, pictures: bool) -> None:
    """Regenerate the printed parts, their pictures and the wiring."""
    try:
        from sonnette_enclosure import circuit, export
    except ModuleNotFoundError as error:
        raise UserError(
            f"this needs the CAD packages, and {error.name} is missing: "
            'install Sonnette again with its extra, as in pip install ".[enclosure]"'
        ) from error
    except ImportError as error:
        raise UserError(
            f"the CAD packages do not load (on Debian, install libgl1): {error}"
        ) from error

    try:
        for name in track(export.PARTS, "Parts   "):
            export.write_part(name, out)
        circuit.write_all(out)
        if pictures:
            for name in track(export.PICTURES, "Pictures"):
                export.write_picture(name, out)
    except OSError as error:
        raise UserError(f"cannot write {error.filename or out}: {error.strerror}") from error
    click.echo(f"Wrote STL, STEP and wiring files under {out / 'enclosure'}")
    if pictures:
        click.echo(f"Wrote pictures in {out / 'docs' / 'images'}")
