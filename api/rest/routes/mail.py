from api.pages.mail.operations import send_bulletin, send_reminders
from api.rest.route import IN_SEASON, Controller, Route

ROUTES = Controller(
    "Mail",
    IN_SEASON,
    [
        Route("POST", "/bulletins/{bulletin}/send", "send_bulletin", send_bulletin, mails=True),
        Route("POST", "/reminders/send", "send_reminders", send_reminders, mails=True),
    ],
)
