import { Button, Group, Stack, Textarea } from "@mantine/core";
import { getHotkeyHandler } from "@mantine/hooks";
import { useState } from "react";

import { useMe } from "@/account/me";
import { useAct } from "@/api/acts";
import { client, withId } from "@/api/client";
import type { Api } from "@/api/client";
import { submitted, withValue } from "@/editing/forms";
import { useKept } from "@/editing/kept";
import { t } from "@/language";
import { listed, moment } from "@/language/formats";
import { actionName } from "@/language/names";
import { ActButton } from "@/ui/buttons";
import { Markdown } from "@/ui/Markdown";
import { Notice } from "@/ui/Notice";
import { Hint } from "@/ui/texts";

/** What a person can do next: decide an approval, send or edit the AI's draft, or write. */
export function Composer({ transcript }: { transcript: Api<"Transcript"> }) {
  const { id, draft, approval, status, assignee, assignee_id } = transcript;
  const [text = "", setText] = useKept<string>(`reply:${id}`);
  const { email, member_id } = useMe();
  const isMine = assignee_id ? assignee_id === member_id : assignee === email;
  const [editsDraft, setEditsDraft] = useState(false);
  const send = useAct(
    (text: string) =>
      client.POST(editsDraft && draft ? "/v1/inbox/{id}/draft/send" : "/v1/inbox/{id}/messages", {
        ...withId(id),
        body: { text },
      }),
    {
      done(_, sent) {
        setText((now) => (now?.startsWith(sent) ? now.slice(sent.length) : now)); // what was typed meanwhile stays
        setEditsDraft(false);
      },
    },
  );
  const submit = () => text.trim() && !send.isPending && send.mutate(text);
  const decide = (approve: boolean) => () =>
    client.POST("/v1/inbox/{id}/approvals/{approval_id}", {
      params: { path: { id, approval_id: approval?.id ?? "" } },
      body: { approve },
    });
  return (
    <Stack className="composer" gap="xs">
      {approval && (
        <Notice
          tone="warn"
          action={
            <Group gap="xs">
              <ActButton act={decide(false)}>{t("inbox-reject")}</ActButton>
              <ActButton variant="filled" act={decide(true)}>
                {t("inbox-approve")}
              </ActButton>
            </Group>
          }
        >
          <b>{t("inbox-approval", { action: actionName(approval.name) })}</b>
          <div className="lines">{approval.summary}</div>
          <Hint>{t("inbox-approval-expires", { time: moment(approval.expires_at) })}</Hint>
        </Notice>
      )}
      {draft && !editsDraft && (
        <div className="side">
          <div className="eyebrow">{t("inbox-draft")}</div>
          <Markdown text={draft.text} />
          <Hint>{listed(draft.sources.map(({ title }) => title))}</Hint>
          <Group gap="xs" mt="xs">
            <ActButton
              variant="filled"
              act={() => client.POST("/v1/inbox/{id}/draft/send", { ...withId(id), body: {} })}
            >
              {t("inbox-draft-send")}
            </ActButton>
            <Button
              variant="default"
              onClick={() => {
                setText([draft.text, text].join("\n").trim());
                setEditsDraft(true);
              }}
            >
              {t("inbox-draft-edit")}
            </Button>
            <ActButton act={() => client.POST("/v1/inbox/{id}/draft/reject", withId(id))}>
              {t("inbox-draft-discard")}
            </ActButton>
          </Group>
        </div>
      )}
      <form onSubmit={submitted(submit)}>
        <Textarea
          aria-label={t("inbox-reply")}
          placeholder={t("inbox-reply-placeholder")}
          maxRows={8}
          maxLength={4000}
          value={text}
          onChange={withValue(setText)}
          onKeyDown={getHotkeyHandler([["mod+Enter", () => void submit()]])}
        />
        <Group gap="xs" mt="xs">
          {(status !== "staff" || !isMine) && (
            <ActButton act={() => client.POST("/v1/inbox/{id}/take-over", withId(id))}>
              {t("inbox-take-over")}
            </ActButton>
          )}
          {(status === "staff" || status === "waiting") && (
            <ActButton act={() => client.POST("/v1/inbox/{id}/hand-back", withId(id))}>
              {t("inbox-hand-back")}
            </ActButton>
          )}
          <Button ml="auto" type="submit" loading={send.isPending} disabled={!text.trim()}>
            {t("inbox-send")}
          </Button>
        </Group>
      </form>
    </Stack>
  );
}
