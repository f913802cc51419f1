from domain.club import events as e
from domain.club.past_champions import season_name
from domain.merge_words import merged, unmerged
from domain.messages import Message, Who, say


def in_words(event: object) -> Message | None:
    match event:
        case e.ClubFounded() | e.ClubChanged():
            return say("The club's settings are saved.")
        case e.MemberAdded():
            return say("{member} is added.", member=Who(event.member))
        case e.MemberRenamed():
            return say("Member {number} gets another name.", number=event.member)
        case e.MemberStatusChanged(retired=True):
            return say("{member} leaves the club.", member=Who(event.member))
        case e.MemberStatusChanged(guest=True):
            return say("{member} is now a guest.", member=Who(event.member))
        case e.MemberStatusChanged():
            return say("{member} is now a member.", member=Who(event.member))
        case e.MemberErased():
            return say("The name of member {number} is erased.", number=event.member)
        case e.MembersMerged():
            return merged(event.member, event.into)
        case e.MergeUndone():
            return unmerged(event.member, event.into)
        case e.RemarksErased():
            return say("A remark is erased.")
        case e.TokenIssued():
            return say("A token is issued.")
        case e.TokenRevoked():
            return say("A token is revoked.")
        case e.StreamOpened():
            return say("“{name}” is started.", name=event.id)
        case e.SeasonChosen(season=None):
            return say("The current season now follows the date.")
        case e.SeasonChosen():
            return say("{season} is now the current season.", season=event.season)
        case e.SeasonPutAway():
            return say("Season {season} is put away.", season=event.season)
        case e.SeasonBroughtBack():
            return say("Season {season} is brought back.", season=event.season)
        case e.BankAccountChanged():
            return say("The club's bank account is changed.")
        case e.PastChampionAdded():
            return say("A champion of {season} is added to the honours.", season=season_name(event.start_year))
        case e.PastChampionRemoved():
            return say("A past champion is taken off the honours.")
        case e.ColumnChosen() | e.SpellingChosen():
            return say("A choice for reading files is remembered.")
    return None
