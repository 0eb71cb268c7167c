"""A game with a friend on another machine, in words."""

from engine.wording import sentence
from tui.game.friend import Friend
from tui.wording.prompts import Prompts


def presence(friend: Friend) -> str:
    return (
        f"{friend.name} is {'here' if friend.is_connected else 'away'}" if friend.has_a_game else ""
    )


def trouble(friend: Friend) -> tuple[str, str] | None:
    """Return the state of the link and the host's line to send, or None once play can go on."""
    if friend.ended:
        return sentence(friend.ended), ""
    if friend.is_connected and friend.has_a_game:
        return None
    if not friend.invitation:
        return ("The link is broken. Trying again…" if friend.has_a_game else "Joining…"), ""
    news = (
        f"{friend.name} is not connected, and can come back with:"
        if friend.has_a_game
        else "Give your friend this line:"
    )
    return news, f"catsgame join {friend.invitation}"


def advice(friend: Friend) -> str:
    """Return advice for a host whose friend has not come yet, or else nothing."""
    if friend.has_a_game or not friend.invitation:
        return ""
    return "Your friend needs Cat's Game too, on the same network as you."


def rematch(friend: Friend, keys: Prompts) -> str:
    if "us" in friend.rematch_wanted_by:
        return f"Waiting for {friend.name} to agree to a rematch."
    offer = f"{friend.name} wants a rematch! {keys.again} to agree."
    return offer if friend.rematch_wanted_by else ""


def link_lines(friend: Friend) -> list[str]:
    return [*(trouble(friend) or [f"{presence(friend)}."]), advice(friend)]
