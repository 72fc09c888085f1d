"""A season's table. Its standings are worked out from its tournaments' final places."""

from sqlalchemy.orm import Mapped, mapped_column

from stackproof_scoring.models import Base, username_of
from stackproof_service.clock import new_id
from stackproof_service.messaging.messages import PlayerState
from stackproof_service.storage.database import Json


class Season(Base):
    __tablename__ = "seasons"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str]
    description: Mapped[str | None]
    points: Mapped[list[int]] = mapped_column(Json)  # For first place, second place, and so on.
    organiser_id: Mapped[str] = mapped_column()
    request_key: Mapped[str | None]
    created_at: Mapped[int]

    organiser_name: Mapped[str] = username_of(organiser_id)

    def points_for(self, place: int) -> int:
        return self.points[place - 1] if place <= len(self.points) else 0

    def is_run_by(self, player: PlayerState) -> bool:
        is_own = player.id == self.organiser_id and player.has_role("organiser")
        return is_own or player.has_role("admin")
