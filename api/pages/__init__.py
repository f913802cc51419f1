"""Pages for people, over the same service operations as the REST API. They hold no rules.

How to add a page
-----------------
Write a module in its subject's folder (`club/members.py` is a model), and add its `pages` to the list in `site.py`:

    pages = Pages(IN_CLUB)  # or IN_SEASON

    @pages.get("/members/{member}", Right.READ)
    def show_member(page: ClubPage, member: int) -> Reply:  # an int, a date or a str, from the path
        return page.render("club/member.html", member=members.get_member(page.access, member))

    @pages.post("/members/{member}", Right.BOARD)
    def rename(page: ClubPage, member: int) -> Reply:
        members.change_member(page.access, member, MemberChangeForm(name=page.form.text("name")))
        return page.redirect(f"{page.base}/members", say("The name is changed."))

and a template, here club/templates/member.html:

    {% extends "base.html" %}  {# or "season/base.html" #}
    {% block title %}{{ _("Rename {name}", name=member.name) }}{% endblock %}  {# also the h1 #}
    {% block content %}
      {% call ui.form(page.base ~ "/members/" ~ member.number) %}
        {{ ui.field("name", _("Name"), member.name, required=true) }}
        {{ ui.button(_("Save")) }}
      {% endcall %}
    {% endblock %}

Catch no refusal: the page that held the form is shown again, with the refusal and all that was typed.
A sentence that names fields, ids or cents gets the page's wording with `.plainly(say(…))`.
`ui.form` brings CSRF protection and the idempotency key, which `page.access` carries to the command.
It also sends the position that the page was read at. If the write's basis changed since, the browser is told who did
what. The form keeps what was typed, and rests on the new view from then on.
A command's `context.warn`, or `page.ask` before it, makes the page ask first.
A key is good for one command, so a form that runs several gives each its own `page.step(name)` as the access.

- `core/page.py`: `preview` (the access as a dry run; confirm with `ui.carry()` in a form), `download`, `may`.
- `core/fields.py`: reading `page.form` and `page.query`; `as_typed.py` has what people may type.
- `core/rendering.py`: templates' filters and names. `_` and `ngettext` take `{placeholders}`, as `say` does.
- `core/templates/ui.html` has the macros, `base.html` the blocks, and `static/*.css` the classes.
  The content security policy allows no inline script and no `style=`.
- `static/drafts.js` keeps what was typed through a detour or Back, unless the form has `data-no-draft`.
- `static/boompje.js`: `data-live` on an element with an id keeps it up to date.
  If a whole hall will have that page open, register it with `cacheable=True`.
- A table pass: any page's address with `?pass=bpj_table.…` trades the pass for a cookie that reaches that address
  and those below it. Call the path's parameter `boompje`, and ask for `Right.SHEET` or `Right.TABLE`.
- Tests: `tests/browser/conftest.py` has `page` and `window`; `tests/support/pages/browsing.py` has `check_page`.
"""
