"""`sonnette translate`."""

from pathlib import Path

import click


@click.command()
@click.argument("language")
@click.argument("folder", type=click.Path(path_type=Path), required=False)
def command(language: str, folder: Path | None) -> None:
    """Write or update a .po file for a LANGUAGE, such as `it`.

    It is for the pack in FOLDER, or else for the console and its own games.
    """
    from sonnette_tools.errors import UserError
    from sonnette_tools.packs import translations
    from sonnette_tools.packs.folder import read_pack
    from sonnette_tools.userfiles import shown

    try:
        code = translations.code_of(Path(language.lower().removesuffix(".po") + ".po"))
    except UserError:
        raise UserError(
            f"{shown(language)} is not a language's code, such as it or pt_br."
        ) from None
    if folder and folder.resolve() == translations.DEVICE:
        path, messages = folder / "lang" / f"{code}.po", translations.language_messages(code)
    elif folder:
        pack = read_pack(folder)
        path, messages = pack.path / "lang" / f"{code}.po", translations.pack_messages(pack)
    else:
        path, messages = Path(f"{code}.po"), translations.language_messages(code)
    left = translations.update_po(path, messages)
    click.echo(f"Wrote {path}. Phrases left to translate: {left}.")
    if not folder:
        click.echo(f'To use it, put this in sonnette.toml: languages = ["{path}", "en"]')
