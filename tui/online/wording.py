"""A game with a friend on another machine, in words."""

from typing import TYPE_CHECKING

from engine.wording import sentence

if TYPE_CHECKING:
    from tui.online.friend import Friend


def presence(friend: "Friend") -> str:
    return (
        f"{friend.name} is {'here' if friend.is_connected else 'away'}" if friend.has_a_game else ""
    )


def trouble(friend: "Friend") -> tuple[str, str] | None:
    """While the two are not connected: how things stand, and for the host the line to send."""
    if friend.ended:
        return sentence(friend.ended), ""
    if friend.is_connected and friend.has_a_game:
        return None
    if not friend.hosts:
        return ("The link is broken. Trying again…" if friend.has_a_game else "Joining…"), ""
    news = (
        f"{friend.name} is not connected, and can come back with:"
        if friend.has_a_game
        else "Give your friend this line:"
    )
    return news, f"catsgame join {friend.link.invitation}"


def advice(friend: "Friend") -> str:
    """For a host whose friend has not come yet."""
    if friend.has_a_game or not friend.hosts:
        return ""
    port = friend.link.invitation.address.rpartition(":")[2]
    return (
        f"If your friend is not on the same network, open a tunnel to port {port}, with ssh -L or "
        "an HTTPS service. They then put the tunnel's address before the /."
    )


def rematch(friend: "Friend") -> str:
    if friend.is_offered_a_rematch:
        return f"Waiting for {friend.name} to agree to a rematch."
    return f"{friend.name} wants a rematch! Press n to agree." if friend.asks_for_a_rematch else ""


def link_lines(friend: "Friend") -> list[str]:
    return [*(trouble(friend) or [f"{presence(friend)}."]), advice(friend)]
