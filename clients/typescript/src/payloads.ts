import {
  create,
  type DescMessage,
  type MessageInitShape,
  type MessageShape,
} from "@bufbuild/protobuf";
import { anyPack, anyUnpack } from "@bufbuild/protobuf/wkt";
import { type Payload, PayloadSchema } from "./gen/deckfold/v1/common_pb.js";

/** A game's command or options as a typed payload: `pack(SummonSchema, { card: 7, lane: 0 })`. */
export function pack<Schema extends DescMessage>(
  schema: Schema,
  fields?: MessageInitShape<Schema>,
): Payload {
  const value = anyPack(schema, create(schema, fields));
  return create(PayloadSchema, { form: { case: "typed", value } });
}

/** The message in a typed payload, or undefined if it holds anything else. */
export function unpack<Schema extends DescMessage>(
  schema: Schema,
  payload: Payload | undefined,
): MessageShape<Schema> | undefined {
  return payload?.form.case === "typed" ? anyUnpack(payload.form.value, schema) : undefined;
}

/** A game's command or options as a JSON payload. */
export function packJson(value: object): Payload {
  return create(PayloadSchema, { form: { case: "json", value: JSON.stringify(value) } });
}

/** The value in a JSON payload, or undefined if it holds anything else. */
export function unpackJson(payload: Payload | undefined): unknown {
  return payload?.form.case === "json" ? JSON.parse(payload.form.value) : undefined;
}
