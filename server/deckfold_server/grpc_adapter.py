"""The API over gRPC."""

from collections.abc import AsyncIterator
from typing import Any

import grpc
from google.protobuf import any_pb2
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass
from google.rpc import code_pb2, error_details_pb2, status_pb2
from grpc_status import rpc_status

from .edge import Api, as_problem, calls
from .problems import Problem, invalid

Context = grpc.aio.ServicerContext[Any, Any]


def add_api(server: grpc.aio.Server, api: Api) -> None:
    for service in api.services:
        handlers = {method.name: _handler(api, method, call) for method, call in calls(service)}
        name = service.descriptor.full_name
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, handlers)])


def _handler(api: Api, method: MethodDescriptor, call: Any) -> "grpc.RpcMethodHandler[Any, Any]":
    request_type = GetMessageClass(method.input_type)

    # Parsed here and not by gRPC, which would answer bad bytes with INTERNAL.
    def parse(data: bytes) -> Any:
        try:
            return request_type.FromString(data)
        except DecodeError:
            raise invalid(f"The message is not a {method.input_type.full_name}.") from None

    async def parse_each(stream: AsyncIterator[bytes]) -> AsyncIterator[Any]:
        async for data in stream:
            yield parse(data)

    async def handle(incoming: Any, context: Context) -> Any:
        try:
            headers = dict(context.invocation_metadata() or ())
            authorization = str(headers.get("authorization", ""))
            async with api.call(authorization, context.write) as (caller, send):
                if method.client_streaming:
                    return await call(caller, parse_each(incoming), send)
                if not method.server_streaming:
                    return await call(caller, parse(incoming))
                async for response in call(caller, parse(incoming)):
                    await send(response)
        except (grpc.aio.BaseError, grpc.RpcError):
            pass  # The caller has gone.
        except Exception as error:
            await _abort(context, as_problem(error, method.name))
        return None

    kind: Any = grpc.unary_unary_rpc_method_handler
    if method.server_streaming:
        kind = grpc.unary_stream_rpc_method_handler
    if method.client_streaming:
        kind = grpc.stream_stream_rpc_method_handler
    serialize = GetMessageClass(method.output_type).SerializeToString
    handler: grpc.RpcMethodHandler[Any, Any] = kind(handle, response_serializer=serialize)
    return handler


async def _abort(context: Any, problem: Problem) -> None:
    detail = any_pb2.Any()
    detail.Pack(error_details_pb2.ErrorInfo(reason=problem.reason, domain="deckfold"))
    code = code_pb2.Code.Value(problem.code)
    status = status_pb2.Status(code=code, message=str(problem), details=[detail])
    await context.abort_with_status(rpc_status.to_status(status))
