"""Keeping the data safe: the club's own file, restoring it, and where the automatic backups go."""

from api.pages.core.page import ClubPage, HostPage, Reply
from api.pages.core.routing import AT_HOST, IN_CLUB, Pages
from api.server.origin import comes_from_this_computer
from domain.core.messages import say
from service.backups import automatic, club_files
from service.core.rights import Right

club_pages = Pages(IN_CLUB)
host_pages = Pages(AT_HOST)


@club_pages.get("/backups", Right.BOARD)
def show_club_backups(page: ClubPage) -> Reply:
    return page.render("hosting/club_backups.html", status=automatic.get_backup_status(page.access))


@club_pages.get("/backups/file", Right.BOARD, heavy=True)
def download_club(page: ClubPage) -> Reply:
    file, request = club_files.download_club(page.access), page.browser.request
    if request.method == "GET" and not comes_from_this_computer(request):
        automatic.note_download(page.access)
    return page.download(file)


@host_pages.get("/backups", Right.HOST)
def show_backups(page: HostPage) -> Reply:
    status, folders = automatic.get_backups(page.access)
    return page.render("hosting/backups.html", status=status, folders=folders)


@host_pages.post("/backups", Right.HOST)
def back_up_now(page: HostPage) -> Reply:
    automatic.back_up_now(page.access)
    status, _ = automatic.get_backups(page.access)
    return page.redirect("/backups", None if status.problem else say("The backup is made."))


@host_pages.post("/backups/folder", Right.HOST)
def choose_folder(page: HostPage) -> Reply:
    automatic.choose_folder(page.access, page.form.optional_text("folder"))
    return page.redirect("/backups", say("The settings are saved."))


@host_pages.get("/restore", Right.HOST)
def ask_file(page: HostPage) -> Reply:
    return page.render("hosting/restore.html")


@host_pages.post("/restore", Right.HOST, takes_backup=True)
def restore(page: HostPage) -> Reply:
    restored = club_files.restore_clubs(page.access, page.form.large_upload("file"))
    first, *others = restored.clubs
    left_alone = [say("“{id}” was here already, and stays as it is.", id=slug) for slug in restored.already_there]
    notice = say(
        "{club} is restored. Its last entry is of {date}.",
        club=", ".join(one.club.name or one.club.id for one in restored.clubs),
        date=max(one.last_written_at for one in restored.clubs).astimezone().date(),
    )
    return page.redirect("/clubs" if others else f"/clubs/{first.club.id}", notice, map(page.localizer.say, left_alone))


pages = [*host_pages, *club_pages]
