"""Sprite areas: a header, sprites with no gaps, and free space. A file is an area less its first word."""

from collections.abc import Callable, Iterator
from struct import Struct
from typing import Protocol

from vdu.sprites.errors import SpriteFault
from vdu.sprites.sprite import HEADER, NAME, Sprite

AREA_HEADER = Struct("<4I")
"""Size, number of sprites, offset of the first, offset of the free space."""
_SIZE_AND_NAME = Struct("<I12s")
_NOT_IN_FILE = 4
_BYTES_BETWEEN_CHECKS = 2**18


class Tenant(Protocol):
    """What draws in a sprite, and so must know when sprites go or move."""

    def forbid_change(self, start: int, stop: int) -> None:
        """Raise if the sprite being drawn in starts between these addresses."""

    def follow(self, area: "SpriteArea", start: int, stop: int, distance: int) -> None:
        """An area has changed, and what was between these addresses has moved."""


def file_of(sprite: bytes) -> bytes:
    """A file that holds one sprite."""
    return AREA_HEADER.pack(0, 1, AREA_HEADER.size, AREA_HEADER.size + len(sprite))[_NOT_IN_FILE:] + sprite


def first_in_file(file: bytes) -> Sprite:
    return Sprite(memoryview(file)[_start_of_sprites(file) :])


def _start_of_sprites(file: bytes) -> int:
    first = int.from_bytes(file[4:8], "little")
    if not AREA_HEADER.size <= first <= len(file) + _NOT_IN_FILE:
        raise SpriteFault.BAD_FILE("The file holds neither sprites nor a PNG.")
    return first - _NOT_IN_FILE


class SpriteArea:
    """A view of the area that starts a buffer. Sprites are known by their addresses, as a program sees them.

    Programs write to areas as they please, so nothing is remembered and nothing is trusted.
    `check_in` is called now and then in long work, which it may end by raising.
    """

    def __init__(self, buffer: memoryview, address: int, tenant: Tenant, check_in: Callable[[], object]):
        if len(buffer) < AREA_HEADER.size:
            raise SpriteFault.DAMAGED("The area's header is cut short.")
        self.buffer, self.address, self._tenant, self._check_in = buffer, address, tenant, check_in

    # Reading

    @property
    def header(self) -> tuple[int, ...]:
        return AREA_HEADER.unpack_from(self.buffer)

    def entries(self, only: bytes | None = None) -> Iterator[tuple[int, int, bytes]]:
        """The address, size and name of each sprite, or of those with one name."""
        offset, free = self._used()
        buffer, read, smallest = self.buffer, _SIZE_AND_NAME.unpack_from, HEADER.size
        while offset <= free - smallest:
            stop = min(offset + _BYTES_BETWEEN_CHECKS, free - smallest)
            while offset <= stop:
                size, name = read(buffer, offset)
                if not smallest <= size <= free - offset:
                    raise SpriteFault.DAMAGED("A sprite's size does not fit the area.")
                if name == only or only is None:
                    yield self.address + offset, size, name
                offset += size
            self._check_in()
        if offset != free:
            raise SpriteFault.DAMAGED("The area ends in the middle of a sprite.")

    def find(self, name: bytes) -> int | None:
        return next((address for address, _, _ in self.entries(name)), None)

    def locate(self, name: bytes) -> tuple[int, int]:
        """The address and size of a sprite that must exist."""
        for address, size, _ in self.entries(name):
            return address, size
        raise SpriteFault.MISSING()

    def bytes_named(self, name: bytes) -> memoryview:
        address, size = self.locate(name)
        offset = address - self.address
        return self.buffer[offset : offset + size]

    def sprite(self, address: int) -> Sprite:
        return Sprite(self._bytes_of(address), address)

    def check(self) -> None:
        addresses = [address for address, _, _ in self.entries()]
        for address in addresses:
            self._check_in()
            sprite = self.sprite(address)
            if any(sprite.offset_of(bitmap) % 4 for bitmap in (sprite.image, sprite.mask) if bitmap):
                raise SpriteFault.DAMAGED("An image or a mask does not start on a word.")
        if len(addresses) != self.header[1]:
            raise SpriteFault.DAMAGED("The area's count of its sprites is wrong.")

    def file(self) -> bytes:
        if not self.header[1]:
            raise SpriteFault.NO_SPRITES()
        return bytes(self.buffer[_NOT_IN_FILE : self._used()[1]])

    # Changing

    def clear(self) -> None:
        size, _, first, _ = self.header
        self.forbid_change()
        AREA_HEADER.pack_into(self.buffer, 0, size, 0, first, first)

    def forbid_change(self) -> None:
        """Raise if one of the sprites is being drawn in."""
        self._tenant.forbid_change(self.address, self.address + self.header[0])

    def load(self, file: bytes) -> None:
        """A bad file leaves the area empty."""
        size = min(self.header[0], len(self.buffer))
        if len(file) + _NOT_IN_FILE > size or size < AREA_HEADER.size:
            raise SpriteFault.NO_ROOM()
        self.forbid_change()
        AREA_HEADER.pack_into(self.buffer, 0, self.header[0], 0, AREA_HEADER.size, AREA_HEADER.size)
        _start_of_sprites(file)
        self.buffer[_NOT_IN_FILE : _NOT_IN_FILE + len(file)] = file

    def merge(self, file: bytes) -> None:
        if len(file) + _NOT_IN_FILE > self.room:
            raise SpriteFault.NO_ROOM()
        self.forbid_change()
        _start_of_sprites(file)
        other = SpriteArea(memoryview(bytes(_NOT_IN_FILE) + file), 0, self._tenant, self._check_in)
        for address, size, name in list(other.entries()):
            self._check_in()
            self.delete_any(name)
            self.add(other.buffer[address : address + size].tobytes(), SpriteFault.NO_ROOM_TO_ADD)

    @property
    def room(self) -> int:
        """Bytes that are free."""
        return min(self.header[0], len(self.buffer)) - self._used()[1]

    def add(self, sprite: bytes, no_room: SpriteFault) -> int:
        """Put a sprite after the others, and give its address."""
        free = self._used()[1]
        self._splice(free, free, sprite, no_room)
        return self.address + free

    def replace(self, address: int, sprite: bytes, no_room: SpriteFault = SpriteFault.NO_ROOM) -> None:
        """Change a sprite in a way that leaves its pixels as many as they were, and in their places."""
        offset = address - self.address
        self._splice(offset, offset + len(self._bytes_of(address)), sprite, no_room)

    def reshape(self, address: int, sprite: bytes, no_room: SpriteFault = SpriteFault.NO_ROOM) -> None:
        """Change a sprite in a way that cannot be done while it is being drawn in."""
        self._tenant.forbid_change(address, address + 1)
        self.replace(address, sprite, no_room)

    def delete(self, address: int) -> None:
        self.reshape(address, b"")

    def delete_any(self, name: bytes) -> None:
        if (address := self.find(name)) is not None:
            self.delete(address)

    def keep(self, sprite: bytes) -> int:
        """Put a sprite in the place of its namesake, or else last, and give its address."""
        address = self.find(sprite[NAME])
        if address is None:
            return self.add(sprite, SpriteFault.NO_ROOM_TO_CREATE)
        self.reshape(address, sprite, SpriteFault.NO_ROOM_TO_GET)
        return address

    def join(self, first: int, second: int, sprite: bytes) -> None:
        """Put one sprite last, in the place of two."""
        if len(sprite) > self.room + len(self._bytes_of(first)) + len(self._bytes_of(second)):
            raise SpriteFault.NO_ROOM_FOR_OPERATION()
        for address in first, second:
            self._tenant.forbid_change(address, address + 1)
        self.delete(max(first, second))
        self.delete(min(first, second))
        self.add(sprite, SpriteFault.NO_ROOM_FOR_OPERATION)

    def rename(self, address: int, name: bytes) -> None:
        if self._is_new_name(address, name):
            self._bytes_of(address)[NAME] = name

    def copy(self, address: int, name: bytes) -> None:
        if self._is_new_name(address, name):
            old = self._bytes_of(address).tobytes()
            self.add(old[: NAME.start] + name + old[NAME.stop :], SpriteFault.NO_ROOM_TO_ADD)

    def _is_new_name(self, address: int, name: bytes) -> bool:
        found = self.find(name)
        if found not in (None, address):
            raise SpriteFault.EXISTS()
        return found is None

    def _used(self) -> tuple[int, int]:
        """The offsets between which the sprites lie."""
        _, _, first, free = AREA_HEADER.unpack_from(self.buffer)
        if not AREA_HEADER.size <= first <= free <= len(self.buffer):
            hint = 'Set up an area with !a%=size: a%!8=16: SYS "OS_SpriteOp",256+9,a%'
            raise SpriteFault.DAMAGED(hint)
        return first, free

    def _bytes_of(self, address: int) -> memoryview:
        offset, (first, free) = address - self.address, self._used()
        size = int.from_bytes(self.buffer[offset : offset + 4], "little")
        if offset < first or not HEADER.size <= size <= free - offset:
            raise SpriteFault.DAMAGED("The sprite is not inside the area.")
        return self.buffer[offset : offset + size]

    def _splice(self, start: int, stop: int, sprite: bytes, no_room: SpriteFault) -> None:
        """Put a sprite, or nothing, in the place of another, or of nothing."""
        size, count, first, free = self.header
        growth = len(sprite) - (stop - start)
        if growth > max(self.room, 0):
            raise no_room()
        self.buffer[stop + growth : free + growth] = self.buffer[stop:free]
        self.buffer[start : stop + growth] = sprite
        count += bool(sprite) - (stop > start)
        AREA_HEADER.pack_into(self.buffer, 0, size, count % 2**32, first, free + growth)
        self._tenant.follow(self, self.address + stop, self.address + free, growth)
