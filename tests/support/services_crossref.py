"""Crossref and Unpaywall, as their documentation and recorded replies describe them."""

import re
from html import escape

from tests.support.services_protocol import RejectedError, Response, occurrences, page

TYPES = {
    "article": "journal-article",
    "review": "journal-article",
    "preprint": "posted-content",
    "conference-paper": "proceedings-article",
}
SELECTABLE = set(
    """abstract URL resource member posted score created degree license ISSN container-title issued
    update-to issue article-number author DOI is-referenced-by-count updated-by event standards-body
    published subject subtitle reference title link type publisher volume references-count ISBN page
    relation editor""".split()  # noqa: SIM905
)


def answer(server, request):
    params, works = request.params, [work for work in server.known_to("crossref") if work.doi]
    if request.path != "/works":
        if params.keys() - {"mailto"}:
            _invalid("This route does not support parameters")
        for work in works:
            if request.path == f"/works/{work.doi}":
                return Response({"status": "ok", "message-type": "work", "message": _work(work)})
        return Response(b"Resource not found.", 404)
    for name in params.keys() - {"query", "filter", "rows", "select", "mailto", "sort", "order"}:
        _invalid(f"Parameter {name} specified but there is no such parameter")
    selected = set(params["select"].split(",")) if "select" in params else SELECTABLE
    if selected - SELECTABLE or int(params.get("rows", 20)) > 1000:
        _invalid("No such select, or more than 1000 rows")
    works = _filtered(works, params.get("filter", ""))
    if words := params.get("query", "").split():
        scores = {work: sum(bool(occurrences(work, word)) for word in words) for work in works}
        works = sorted(filter(scores.get, works), key=lambda work: (-scores[work], work.number))
    shown = map(_work, works[: int(params.get("rows", 20))])
    found = [{name: value for name, value in work.items() if name in selected} for work in shown]
    message = {"total-results": len(works), "items": found}
    return Response({"status": "ok", "message-type": "work-list", "message": message})


def unpaywall(server, request):
    if not re.fullmatch(r"[^@]+@(?!example\.com$).+", email := request.params.get("email", "")):
        body = {"HTTP_status_code": 422, "error": True, "message": f"{email} is not your own email"}
        return Response(body, 422)
    work = server.by_doi.get(request.path.removeprefix("/v2/"))
    if not work or "crossref" not in work.indexed:
        return Response(page("Not Found"), 404)
    page_url, pdf_url = server.links(work)
    place = {"url": pdf_url or page_url, "url_for_pdf": pdf_url, "url_for_landing_page": page_url}
    place |= {"license": "cc-by", "version": "publishedVersion"}
    is_open = work.access != "closed"
    places = {"best_oa_location": place if is_open else None, "oa_locations": [place] * is_open}
    return Response({"doi": work.doi, "is_oa": is_open, **places})


def _filtered(works, filters):
    tests = {
        "doi": lambda work, value: work.doi == value,
        "type": lambda work, value: TYPES.get(work.type, work.type) == value,
        "from-pub-date": lambda work, value: work.date >= value,
        "until-pub-date": lambda work, value: work.date <= value,
    }
    wanted = {}
    for name, _, value in (part.partition(":") for part in filters.split(",") if part):
        if name not in tests:
            _invalid(f"Filter {name} specified but there is no such filter")
        wanted.setdefault(name, []).append(value)
    for name, values in wanted.items():
        works = [work for work in works if any(tests[name](work, value) for value in values)]
    return works


def _work(work):
    names = (name.rpartition(" ") for name in work.authors)
    relation = "is-preprint-of" if work.type == "preprint" else "has-preprint"
    versions = [{"id-type": "doi", "id": doi, "asserted-by": "subject"} for doi in work.versions]
    updates = [
        {
            "DOI": f"{work.doi}.notice{number}",
            "type": kind,
            "label": kind.replace("_", " ").capitalize(),
            "source": "publisher",
            "updated": {"date-parts": [[int(work.date[:4]) + 1, number, 1]]},
        }
        for number, kind in enumerate(work.updates, 1)
    ]
    fields = {
        "DOI": work.doi,
        "type": TYPES.get(work.type, work.type),
        "title": [work.title],
        "author": [{"given": given, "family": family} for given, _, family in names],
        "issued": {"date-parts": [list(map(int, work.date.split("-")))]},
        "container-title": [escape(work.venue)],
        "publisher": "Invented Press",
        "abstract": work.abstract and f"<jats:p>{escape(work.abstract)}</jats:p>",
        "is-referenced-by-count": work.citations,
        "relation": {relation: versions} if versions else {},
        "updated-by": updates,
    }
    return {name: value for name, value in fields.items() if value not in ("", [])}


def _invalid(message):
    body = {"status": "failed", "message-type": "validation-failure"}
    raise RejectedError(400, body | {"message": [{"message": message}]})
