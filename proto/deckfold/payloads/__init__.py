"""A game's Structs as typed protobuf: the generator of its .proto, and the converter."""

from .convert import Payloads
from .register import proto_path
from .shapes import PayloadError
from .text import generate_proto, write_proto
