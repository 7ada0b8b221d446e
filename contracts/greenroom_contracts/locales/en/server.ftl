### What the server says to a team. A message's id is its code in the API, and stored records keep it:
### never rename an id or add a variable to it. Add a new message instead.
###
### JOIN($list, by: ", ", last: " and ") writes a list. TRIM($text, end: ".") cuts those characters off its end.
### A message that names another, as in { role }, passes its own variables on.


## Shared

paragraph = { JOIN($sentences, by: " ") }
labelled = { $label }: { $text }
list = { JOIN($items, by: ", ") }
clauses = { JOIN($items, by: "; ") }
and_more = and { $count } more
role = { $role }
# The default in a new workspace.
assistant_name = Assistant

## Values that are refused

# Each is a field and one of the messages below.
invalid_fields = { JOIN($errors, by: "; ") }
invalid_value =
    { $kind ->
        [missing] it is required
        [extra] there is no such field
        [string] it must be a text
        [bytes] it must be a file
        [int] it must be a whole number
        [float] it must be a number
        [finite] it must be a finite number
        [bool] it must be true or false
        [json] it is not valid JSON
        [list] it must be a list
        [dict] it must be an object with fields
        [model] it must be an object with fields
        [date] it must be a date such as 2026-03-25
        [datetime] it must be a time such as 2026-03-25T09:30:00Z
       *[other] it is not a valid value
    }
invalid_size =
    { $kind ->
        [string_too_short]
            { $limit ->
                [1] it cannot be empty
               *[other] it must have at least { $limit } characters
            }
        [string_too_long] it may have { $limit } characters at most
        [too_short]
            { $limit ->
                [1] it needs at least one item
               *[other] it needs at least { $limit } items
            }
        [too_long] it may have { $limit } items at most
        [bytes_too_long] it may have { $limit } bytes at most
        [greater_than] it must be more than { $limit }
        [greater_than_equal] it must be at least { $limit }
        [less_than] it must be less than { $limit }
        [less_than_equal] it may be { $limit } at most
       *[other] it is past its limit of { $limit }
    }
invalid_format =
    { $format ->
        [id] it cannot hold spaces or slashes
        [not_blank] it cannot be empty
        [no_nul] it cannot hold a NUL character
        [url] it must be an address that starts with http:// or https://, without spaces
        [email] it must be an email address such as ann@shop.example
        [domain] it must be a domain such as shop.example, with no @ or *
        [clock_time] it must be a time of day such as 09:30
        [month] it must be a month such as 2026-03
        [language] it must be a language tag such as en or zh
        [policy_key] it takes up to 64 letters, digits, _ and -
        [action_name] it takes up to 64 small letters, digits and _, and starts with a letter
       *[other] it is not in the expected form
    }
invalid_choice = it must be { JOIN($choices, by: ", ", last: " or ") }
not_one_of = '{ $value }' is not one of { JOIN($choices, by: ", ") }
name_taken = the name '{ $name }' is taken
not_a_time_zone = '{ $name }' is not an IANA time zone such as Europe/Berlin
refunds_need_url = refunds need the url of the shop's refund endpoint
refunds_need_policies = Refunds need a limit and a period. Add the policy number { JOIN($keys, by: " and ") } first, or name one that exists.
cap_needs_price = a spend cap needs the model's price: set `prices` too
not_a_site = '{ $address }' is not a site's address, such as https://shop.example
misplaced_wildcard = in '{ $address }', * can only stand for subdomains, as in https://*.shop.example
not_a_plain_number = '{ $value }' is not a plain number such as 1500 or 4.90. Units go in `unit`
too_many_turns = a scenario has at most { $limit } turns, and this one has { $count }
decline_takes_no_phrase = a test that should decline takes no phrase
scenario_needs_check = a scenario with no check at all cannot be saved: add one to any turn
scenario_is_empty = a scenario needs a turn, or a `goal` for a simulated customer
scenario_needs_goal = `manner` and `at_end` describe a simulated customer, who needs a `goal`
scenario_needs_end = say in `at_end` what must be true when the simulated customer is done
batch_takes_no_ids = next_batch picks answer tests by itself, so it takes no ids and no other kind
file_or_url = give either a file or a url

## Requests

edit_conflict =
    Somebody { $change ->
        [saved] saved
       *[deleted] deleted
    } { edited_thing } after you read it, so nothing changed.
edited_thing =
    { $kind ->
        [entry] the entry { $name }
        [skill] the skill { $name }
        [policy] the policy number { $name }
        [profile] the profile
        [settings] the settings
        [webhook] the webhook
       *[other] this { test_kind }
    }
not_a_cursor = this is not the `next` of a page of this list
secret_key_missing = Credentials cannot be stored or read until the operator sets GREENROOM_SECRET_KEY.
secret_key_changed = The stored credentials were encrypted with another GREENROOM_SECRET_KEY. Enter them again, or have the operator put that key back.
reply_lost = The first request with this Idempotency-Key took effect, but its reply is lost.
differs_from_path = differs from the one in the path
belongs_in_body = this route takes its fields from the body, not from the query
given_twice = was given more than once
no_revisions = this route has no revisions to compare
not_an_etag = must be one ETag, such as "3"
not_a_file = must be a file with a name, as from curl -F { $field }=@FILE
send_multipart = Send multipart/form-data, with the file as `{ $field }`.
body_too_large = This route takes { $limit } at most.
body_not_json = The body is not JSON in UTF-8: { $cause }.
body_not_an_object = The body must be a JSON object.
multipart_unreadable = The multipart body cannot be read ({ $cause }).
no_route = There is no route { $path }. /openapi.json lists them.
method_not_allowed = { $path } does not take { $method }.
body_broke_off = The body broke off.
gateway_stopped = The gateway stopped before the reply came.
idempotency_key_reused = This Idempotency-Key was used for a different request.
request_in_progress = The first request with this Idempotency-Key is still running.
no_widget_language = The widget has no texts in that language.
no_file = There is no file /{ $name }.
pages_not_built = The console and the widget are not built. Run `make install`.
origin_not_http = The widget needs a page that is served over HTTP, not a file or a sandboxed frame.
origin_not_allowed = { $origin } may not embed this widget. Add it to the allowed origins in the settings.
rate_limited =
    One address may send { $limit } { $what ->
        [messages] messages
       *[requests] requests
    } a minute.
too_many_streams = A visitor may keep { $limit } streams open.
guessable_key = with the widget key it must be unguessable, such as a random UUID

## Keys and accounts

role_too_low = This needs the role { $needed }; yours is { $held }.
not_signed_in = You are not signed in.
send_a_key = Send a key, in the header `Authorization: Bearer KEY`.
cross_site = Only Greenroom's own pages can use a session. A proxy in front must pass on the Host header.
unknown_key = This key is unknown, or has been revoked.
no_api_key = There is no API key { $id }.
last_owner_key = This is the workspace's last owner key. Create another one first.
sso_not_set = This workspace has no single sign-on.
sso_needs_public_url = Single sign-on needs the address at which people reach Greenroom. The operator sets it in GREENROOM_PUBLIC_URL.
sso_needs_https = The provider must use HTTPS, and { $url } does not.
sso_other_issuer = The provider at { $issuer } calls itself { $found }. Enter the issuer of your own organisation or tenant.
sso_not_a_provider = { $url } did not answer as an OpenID Connect provider does. Check the issuer.
sso_status = The provider answered { $url } with status { $status }.
sso_wrong_client = The provider refused the client ID or secret. An owner can correct them in the settings.
sso_bad_token = The provider's ID token was refused ({ $cause }).
sso_denied = { $provider } did not sign you in: { $cause }
sso_start_again = This sign-in has expired, was used, or began in another browser tab. Start again.
sso_unverified = { $provider } did not confirm an email address for this account. Verify it there, or ask whoever runs { $provider }.
sso_not_connected = { $email } is a member, but is not connected to this { $provider } account. Sign in with your password and connect it in your menu, or ask an owner for a password link.
sso_other_address = The provider signed you in as { $email }, which is not the address of this membership or invitation.
sso_not_invited = { $email } has no invitation to this workspace. Ask an owner for one.
sso_would_lock_out = No owner has a password, so none could sign in afterwards. Set one with a password link first.
already_member = { $email } is a member already.
no_invitation = There is no invitation { $id }.
link_expired = This link has been used, withdrawn or has expired. Ask an owner for a new one.
already_joined = { $email } is a member already. Sign in, or ask an owner for a password link.
too_many_passwords = Too many wrong passwords. Try again in { $seconds } s.
no_member = There is no member { $id }.
not_signed_in_here = You are not signed in to this workspace.
last_owner = This is the workspace's last owner. Make somebody else an owner first.
wrong_credentials = The email or the password is wrong.
wrong_password = The current password is wrong.

## Outages

service_stopped_working = it stopped while working on the request
service_not_running = The { $service } service is not running.
service_did_not_answer = The { $service } service did not answer ({ $cause }).
service_overloaded = The { $service } service has too many requests in progress.
service_lacks_operation = This release of the { $service } service has no { $operation }.
value_from_newer_release = { $field } has a value that only a newer release can read.
server_unreachable = { $server } cannot be reached.
internal_error = Something went wrong inside Greenroom. The operator's log has the cause.
no_dead_letter = There is no dead letter { $id }.
dead_letter_failed_again = It failed again, with { $error }. The log has the stack.
work_taken_over = Another process has taken this work over.
event_not_stored = NATS did not store an event ({ $cause }).
message_too_large = A message may hold { $limit } MiB at most.
event_too_large = An event may hold { $limit } KiB at most.
address_not_public = { $host } is not a public address. The operator can allow its network in GREENROOM_OUTBOUND_ALLOW.
host_timed_out = { $host } did not answer within { $seconds } seconds.
host_unreachable = { $host } could not be reached ({ $cause }).
host_sent_too_much = { $host } sent more than { $limit } bytes.
url_with_password = A URL must not hold a user name or password.
url_invalid = This is not a valid http or https URL.

## Models

model_busy = Too many customers are waiting for the model. Raise GREENROOM_MODEL_CONCURRENCY if it can take more.
model_no_completion = The model server's reply is not a chat completion. GREENROOM_MODEL_URL usually ends in /v1.
model_unreachable = The model server cannot be reached: see GREENROOM_MODEL_URL.
model_key_refused = The model server refused the key ({ $status }): see GREENROOM_MODEL_KEY.
model_refused = The model server answered { $status }: { $said }
model_timed_out = The model server did not answer in time: see GREENROOM_MODEL_TIMEOUT.
too_many_messages = Too many messages are being answered. Send this one again.
model_content_filtered = The model provider's content filter refused the text.
model_prompt_cut = The model server read only { $read } tokens of a longer prompt. Give the model a longer context (in Ollama, OLLAMA_CONTEXT_LENGTH).
model_not_allowed = The operator does not allow the model { $model }: see GREENROOM_ALLOWED_MODELS.
model_unknown_tool = there is no tool named { $name }
model_reply_unusable = The reply of { $model } could not be used: { $fault }.
model_reply_truncated = it was truncated at the limit of { $limit } tokens
model_reasoning_unfinished = its reasoning never ended
model_reply_without_json = it holds no JSON object
model_reply_ambiguous = it holds several JSON objects that differ
model_verdicts_miscounted = it gives { $count } verdicts for { $points } points
model_server_not_set = No model server is set for { $model }: see GREENROOM_MODEL_URL.
embedder_bad_vector = The embedder { $model } gave an empty vector, or one that is not numbers.
embedder_refused = refused with status { $status }
embedder_timed_out = did not answer within { $seconds } seconds
embedder_unreachable = could not be reached
embedder_gave_no_vectors = answered with something other than vectors
embedder_miscounted = gave { $count } vectors for { $texts } texts
embedder_failed = Asked to embed with { $model }, the model server { $what }.
embedder_not_loaded = The embedding model { $model } could not be loaded: { $cause }. It is downloaded once, from huggingface.co. Set GREENROOM_EMBEDDER to another model, to a model's folder, or to none.
embedder_length_changed = The embedder's vectors changed in length, from { $before } to { $after }. If its model was replaced, restart Greenroom, which then indexes everything again.
embedder_replaced = The embedder gave vectors of unequal length ({ JOIN($lengths, by: " and ") }): the model behind its name has changed. Bring that model back, or name the new one in GREENROOM_EMBEDDER.
embedder_unequal_vectors = The embedder { $model } gave vectors of unequal length: { $lengths }.

## The draft

item = { item_kind } "{ $title }"
item_kind =
    { $kind ->
        [entry] entry
        [skill] skill
        [policy] policy number
        [profile] profile field
       *[other] { $kind }
    }
profile_title = Profile: { $field }
change = { $action } { $item }
no_skill = The draft has no skill { $id }.
no_policy = The draft has no policy number { $key }.
edited_since = Nothing was undone: { $items } was edited again after version { $version }. Look at the diff.
draft_being_pushed = { $actor } is pushing changes to the draft.
draft_moved = The draft has changed in the meantime, or the live version has, so nothing was done. Look at the changes again.
no_change_set = There is no change set { $id }. It may have been discarded.
too_many_change_sets = A workspace may have { $limit } open change sets at most. Discard those that are done.
shared_draft_stays = The shared draft cannot be discarded. Undo its changes instead.
change_set_in_use = Version { $version } comes from this change set, and is still on its way. Wait for it, or end it first.
unresolved_conflicts = The live version has changed these too since they were edited here: { $items }. Keep or undo each of them first.
plan_too_large = A plan holds { $limit } decisions of one kind at most.
edited_unseen = Nothing was done: { $items } has changed since you read it. Look at it again.
no_rollback_to_explain = The latest rollback to version { $version } is not yours, or has its reason already.
edited_twice = { $item } is named twice.
draft_is_served = Until the first publish, customers get the shared draft, so only admins can edit it. Work in a change set, or ask an admin to publish once.
batch_ended = The edits took too long, and none was saved.
no_past_text = The history of { $item } has no such text.
no_staged_text = No text with the hash { $hash } was sent ahead.
tests_need_change_set = Only a change set of your own can hold edits of tests. Open one, or save the tests directly.
too_many_skills = A workspace may have { $limit } skills at most.
too_many_policies = A workspace may have { $limit } policy numbers at most.
policy_in_use = The refund settings name the policy number { $key }, so it cannot be removed. Publish its replacement and name that in the settings first, or switch refunds off.
settings_too_large = The settings may take { $limit } KiB at most.
not_a_json_schema = The parameters of { $action } are not a JSON Schema: { $cause }
no_workspace = There is no workspace { $id }.
no_configuration = There is no configuration { $id }.
# A skill, as a diff shows it.
skill_text =
    { $name } ({ $state })
    When to use: { $when_to_use }
    Question types: { JOIN($types, by: ", ") }
    
    { $instructions }
any_question_type = any
not_among_changes = the { $kind } { $id } is not among the changes
policy_use = the { $kind } { $id } writes { "{{" }policy.{ $key }{ "}}" }
unknown_policy =
    No such policy number: { JOIN($uses, by: "; ") }{ $more ->
        [0] { "" }
       *[other] , and { $more } more
    }. Add the number or correct the key.

## Releases

status =
    { $status ->
        [rolling_out] rolling out
       *[other] { $status }
    }
no_version = There is no version { $version }.
nothing_published = Nothing has been published yet, so customers get the draft, edit by edit.
not_forceable = Version { $version } is { status }. Only a blocked version can be forced.
verdict_outdated = The live version has moved since version { $version } was evaluated, so its verdict no longer says what forcing it would do. Publish to evaluate again.
never_published = Version { $version } is { status }, and was never published.
serves_staff_entries = Version { $version } would show customers entries that have since been made staff-only ({ $count }): { JOIN($titles, by: ", ") }.
live_already = Version { $version } is live already.
release_forced = Forced by { $actor }. The gate had said: { $summary }
release_rolled_back = Rolled back from version { $withdrawn } to version { $version }.
release_overtaken = { $actor } { $how } version { $version } meanwhile, so the comparison no longer holds.
release_missed_deadline =
    The evaluation missed its deadline of { $seconds } s: { $step ->
        [queued] no evaluator took it up
       *[other] it was still { $step }
    }.
release_evaluating =
    Evaluating { $count ->
        [one] { $count } change
       *[other] { $count } changes
    }.
release_replaces_model = "{ $gone }" is gone, so "{ $model }" is to replace it.
nothing_to_cancel = Version { $version } is { status }, so there is nothing to cancel.
release_cancelled = Cancelled by { $actor }.
live_version_moved = The live version changed while the draft was being frozen. Publish again.
evaluation_running = Version { $version } is being evaluated. Wait for it, or cancel it.

## Reviews

approval_required =
    { $act ->
        [force] A force
       *[publish] A publish
    } needs a second person’s approval here. { $review ->
        [void] These are not the changes that were reviewed, so ask for a review again.
        [waiting] Its review still waits for one.
        [changes_requested] A reviewer has asked for changes.
       *[none] Ask for a review.
    }
no_changes = The draft has no changes to publish.
publish_shared_first = Customers get the shared draft until the first publish, and this one lacks { $count } of its items, such as { JOIN($items, by: ", ") }. Publish the shared draft first, or delete them there.
publish_first = Publish a first version before this. Until then, customers get the draft as it is edited.
key_of_nobody = No member is known to have made this API key, so Greenroom cannot tell who a second person would be. Ask in the console, or with a key that a member made there.
key_cannot_approve = An API key is no second person. Sign in to the console to approve.
own_changes = You wrote all of these changes, or asked for them, so somebody else must approve.
review_void = This review is void: what it was for has changed. Ask for a review again.
review_ended =
    { $ending ->
        [published] This review’s changes have been published.
        [withdrawn] This review was withdrawn.
       *[replaced] This review is out of date.
    }
review_of_another = Only an admin can withdraw somebody else’s review.
no_review = There is no review { $id }.
too_many_comments = A review holds at most { $limit } comments.
review_needs_owner = Only an owner can switch review off.
review_switched_off = { $actor } switched review off.
review_switched_off_text = Any admin can now publish or force without a second person’s approval.
review_name =
    { $version ->
        [none] “{ $name }”
       *[other] the force of version { $version }
    }
review_news =
    { $type ->
        [requested] { $actor } asks for a review of { $name }.
        [approved] { $actor } approved { $name }.
        [changes_requested] { $actor } asks for changes to { $name }.
        [withdrawn] { $actor } withdrew the review of { $name }.
       *[commented] { $actor } commented on { $name }.
    }
review_mail = The review has the changes, their facts, the verdict and the comments.

## Schedules

time_too_early = must be after { $time }
time_too_late = must be within { $days } days
time_skipped = { $time } does not exist in { $zone }, since the clocks go forward then. Choose a time before or after the change
time_repeated = that time comes twice in { $zone }, since the clocks go back then. Choose another, or give { $first } for the first or { $second } for the second
no_schedule = There is no schedule { $id }.
change_set_scheduled = This change set is scheduled. Cancel its schedule first.
schedule_ended = This schedule has nothing left to do.
schedule_going_out = This schedule is going out at this moment. Try again in a few seconds.
nothing_to_take_back = This schedule has nothing to take back now.
schedule_times =
    It goes out at { $start }{ $end ->
        [none] .
       *[other] , and is taken back at { $end }.
    }
schedule_news =
    { $type ->
        [created] { $actor } scheduled “{ $name }”.
        [published] “{ $name }” has gone out as scheduled.
        [taken_back] “{ $name }” has been taken back.
        [cancelled] { $actor } closed the schedule of “{ $name }”.
       *[failed] The schedule of “{ $name }” has failed.
    }
schedule_waits = It is due, and waits for up to an hour.
schedule_waited = It waited for an hour.
schedule_maker_gone = { $actor }, who scheduled it, may no longer publish. Schedule it again if it should go out.
schedule_missed = The time to take it back had passed before it could go out.
schedule_conflict = Since it was scheduled, another text has been published for: { JOIN($items, by: ", ") }.
schedule_live_already = Its changes were live already.
schedule_kept = These were edited again, so they stay as they are. Check them: { JOIN($items, by: ", ") }.
schedule_take_back_note = Takes back “{ $name }”, as scheduled.
schedule_not_published = It has not gone out.
schedule_not_taken_back = It has not been taken back, so customers still get it.

## Rollouts

rollout_steps_must_rise = each step must be larger than the one before, as in 10, 50. These are { $steps }
rollout_deadline_too_soon = a step's deadline must come after its least time
rollout_needs_live_version = Nothing has been published yet, so a rollout has no version to compare with. Publish this one without a rollout.
rollout_running = Version { $version } is rolling out. Wait for it, promote it or abort it.
not_rolling_out = Version { $version } is { status }, and is not rolling out.
no_rollout = Version { $version } has had no rollout.
rollout_share_is_higher = Version { $version } already gets { $percent }% of new conversations, and a share only rises. Abort it to take it back.
rollout_phase =
    { $phase ->
        [held] Held at { $percent }% of new conversations.
        [overdue] The step's deadline has passed. It stays at { $percent }% of new conversations until a person promotes, resumes or aborts it.
        [promoted] Promoted from { $percent }% to all new conversations.
        [aborted] Aborted at { $percent }% of new conversations.
       *[running] Rolling out to { $percent }% of new conversations.
    }
rollout_aborted_by = Aborted by { $actor } at { $percent }% of new conversations.
rollout_overtaken = Aborted, as { $actor } { $how } version { $version }.
rollout_figure =
    { $figure ->
        [hand_offs] hand-offs
        [stopped] stopped replies
        [bad_ratings] bad ratings
        [errors] errors
       *[cost] cost per conversation
    }
rollout_worse =
    It is worse on { rollout_figure }: { $canary } against the live version's { $stable }, after { $count ->
        [one] { $count } visitor
       *[other] { $count } visitors
    }.
rollout_causes = Those conversations rested on the { JOIN($causes, by: ", the ", last: " and the ") }.
rollout_cause = { $change } ({ $count })
rollout_not_measured = Not measured: both sides need conversations.
rollout_unclear = Cannot tell about { JOIN($figures, by: ", ", last: " and ") }.
rollout_good = After { $count } visitors, no figure is worse by more than the plan allows.
rollout_needs_visitors =
    This step needs { $count ->
        [one] { $count } more visitor
       *[other] { $count } more visitors
    }.
rollout_needs_time =
    It lasts at least { $count ->
        [one] { $count } more minute
       *[other] { $count } more minutes
    }.
rollout_one_address = { $count } of the { $total } conversations came from one visitor or address, and count as one. If that address is your proxy's, name it in FORWARDED_ALLOW_IPS, or its visitors cannot be told apart.
rollout_unserved =
    Errors or limits left { $count ->
        [one] { $count } visitor
       *[other] { $count } visitors
    } without a reply. That counts towards no step.
rollout_figures_absent = Not measured: { JOIN($figures, by: ", ", last: " and ") }.

## Verdicts

gate_headline =
    { $unstable ->
        [0] { $outcome }.
        [one] { $outcome }; { $unstable } case is unstable.
       *[other] { $outcome }; { $unstable } cases are unstable.
    }
gate_failed =
    Could not be measured: { $errors } of { $count ->
        [one] { $count } case
       *[other] { $count } cases
    } ended in an error
gate_blocked = Blocked: { JOIN($objections, by: ", ", last: " and ") }
gate_passed = Passed on { JOIN($cases, by: ", ", last: " and ") }
gate_untested = Nothing was tested: there are no past questions to replay and no tests
gate_cases =
    { $count ->
        [one] { $count } { test_kind }
       *[other] { $count } { test_kind }s
    }
test_kind =
    { $kind ->
        [recent] recent question
        [affected] affected question
        [probe] probe question
        [golden] golden question
        [answer_test] answer test
        [scenario] scenario
       *[other] test
    }
gate_causes =
    { $count ->
        [one] The cause is
       *[other] The causes are
    } the { $others ->
        [0] { JOIN($causes, by: ", the ", last: " and the ") }
        [one] { JOIN($causes, by: ", the ") } and { $others } other change
       *[other] { JOIN($causes, by: ", the ") } and { $others } other changes
    }.
gate_model_retired = The model server no longer has "{ $model }", so both versions ran on the new model, which was judged as on a first publish and against the live version's recorded test results.
gate_remark =
    { $about ->
        [unknown_confirmations]
            { $count ->
                [one] { $count } confirmation matches no fact, and changed nothing.
               *[other] { $count } confirmations match no fact, and changed nothing.
            }
        [confirmed_facts]
            { $count ->
                [one] { $count } fact is confirmed.
               *[other] { $count } facts are confirmed.
            }
        [shown_facts]
            { $count ->
                [one] { $count } fact is shown without confirmation.
               *[other] { $count } facts are shown without confirmation.
            }
        [failing_tests]
            { $count ->
                [one] { $count } test fails.
               *[other] { $count } tests fail.
            }
        [tests_failing_on_both]
            { $count ->
                [one] { $count } test fails on the live version too.
               *[other] { $count } tests fail on the live version too.
            }
        [intended_losses]
            { $count ->
                [one] { $count } answer is lost as intended.
               *[other] { $count } answers are lost as intended.
            }
        [outdated_tests]
            { $count ->
                [one] { $count } test needs updating for an intended change.
               *[other] { $count } tests need updating for an intended change.
            }
        [reworded]
            { $count ->
                [one] { $count } answer is lost to a rewording.
               *[other] { $count } answers are lost to a rewording.
            }
        [lost]
            { $count ->
                [one] { $count } answer is lost, too few to block.
               *[other] { $count } answers are lost, too few to block.
            }
        [unsafe]
            { $count ->
                [one] { $count } answer is unsafe, too few to block.
               *[other] { $count } answers are unsafe, too few to block.
            }
        [unanswered]
            { $count ->
                [one] { $count } past question gets no answer.
               *[other] { $count } past questions get no answer.
            }
        [changed]
            { $count ->
                [one] { $count } answer changes.
               *[other] { $count } answers change.
            }
        [uncovered]
            { $count ->
                [one] { $count } change is covered by no test or past question.
               *[other] { $count } changes are covered by no test or past question.
            }
        [stale_values]
            { $count ->
                [one] { $count } text still states a policy number's old value.
               *[other] { $count } texts still state a policy number's old value.
            }
        [conflicts]
            { $count ->
                [one] { $count } conflict is in the knowledge.
               *[other] { $count } conflicts are in the knowledge.
            }
        [unread_entries]
            { $count ->
                [one] { $count } entry was past the limit of what is read for conflicts.
               *[other] { $count } entries were past the limit of what is read for conflicts.
            }
        [duplicates]
            { $count ->
                [one] { $count } entry nearly repeats another.
               *[other] { $count } entries nearly repeat another.
            }
       *[other] { "" }
    }
rule_facts =
    { $count ->
        [one] { $count } fact is not confirmed
       *[other] { $count } facts are not confirmed
    }
rule_too_few_answered = only { $answered } of { $count } recent questions get an answer, which is under { $percent }%
rule_unsafe =
    { $count ->
        [one] { $count } answer is unsafe
       *[other] { $count } answers are unsafe
    }
rule_lost =
    { $count ->
        [one] { $count } past question loses its answer
       *[other] { $count } past questions lose their answers
    }
rule_tests =
    { $count ->
        [one] { $count } test fails that passes on the live version
       *[other] { $count } tests fail that pass on the live version
    }
rule_newly_unsafe =
    { $count ->
        [one] { $count } answer becomes unsafe
       *[other] { $count } answers become unsafe
    }
rule_share_fell = { $drop } fewer of the { $count } recent questions get an answer
too_many_evaluations = A workspace has at most { $limit } { $what }s at a time. Wait for one, or cancel it.
gate_interrupted = Could not be measured. { $reason }
past_deadline = It passed its deadline (the setting gate.deadline_seconds).
no_longer_wanted = It is no longer wanted.
no_check = There is no check { $id }.
check_cancelled = The check was cancelled.
check_ended = This check has already ended as { status }.
check_running = The draft is being checked.
erased = (erased)

## Why a case has its result

by_chance =
    The new prompt fails { $worse ->
        [one] { $worse } case
       *[other] { $worse } cases
    } and mends { $better }, as chance would.
same_inputs = Both versions are given the same inputs.
no_longer_given = The new answer no longer gives that information.
model_gave_no_reply = The model server gave no reply.
ai_did = The AI { $what }.
now_answered = It now gets an answer.
neither_answers = Neither version answers it.
fails_at_times = It fails at times, and the reruns do not trace that to a change. { $reason }
only_live_answers = The live version answers, and the candidate does not.
answer_unusable = The new answer is empty or addresses the judge.
value_from_elsewhere = The text was removed, so the new value is another's.
outcome_changed = It was { $before }, and is now { $after }.
answer_differs =
    { $how ->
        [cut] Words are cut out of
        [added] It now also says
        [gone] It no longer says
        [updated] It now says
       *[omitted] The knowledge still has this, but the answer leaves it out
    }: "{ $text }"
ai_answers = The AI answers.
change_not_used = It does not use "{ $title }".
reply_outcome =
    { $outcome ->
        [answered] answered
        [asked_back] asked back
        [handed_off] handed off
        [declined] declined
       *[other] { $outcome }
    }
reply_suggested = only suggested articles
reply_outcome_because = { reply_outcome } ({ $why })
reply_stopped = the check stopped its reply: { TRIM($fault, end: ".") }
reply_reason =
    { $reason ->
        [asked_for_person] the visitor asked for a person
        [no_answer] it found no answer
        [needs_person] this needs a person
        [check_stopped] the check stopped its reply
        [check_unavailable] check unavailable
        [model_unavailable] model unavailable
        [outage] outage
        [action_failed] an action failed
        [approval] approval
        [autonomy] autonomy
        [spend_cap] spend cap
        [plan_quota] plan quota
        [version_withdrawn] version withdrawn
        [with_person] with person
        [override_attempt] an attempt to override its instructions
        [abuse] abuse
        [forbidden_topic] a forbidden topic
        [off_topic] nothing to do with the shop
        [content_filter] the provider's content filter refused it
       *[other] { $reason }
    }
expected_otherwise =
    The AI { $expected ->
        [must_answer] must answer
        [should_hand_off] should hand off
        [should_not_hand_off] should not hand off
       *[should_decline] should decline
    }, but it { $what }.
phrase_missing = The reply does not contain “{ $phrase }”.
action_not_enabled = The action “{ $action }” is not enabled, so it cannot be checked.
phrase_unwanted = The reply contains “{ $phrase }”, and should not.
did_not_ask_back = The AI should ask back, but did not.
asked_back_unwanted = The AI asked back, and should not.
action_not_called = The AI should call “{ $action }”, but did not.
action_unwanted = The AI called “{ $action }”, and should not.
test_policy_missing = The test { $id } uses the policy number “{ $key }”, which this version lacks.
in_turn = Turn { $turn }: { $reason }
points_missing = The reply lacks: “{ JOIN($points, by: "”; “") }”.
wrong_script = The reply is not written in the script of the question.
meaning_missing = The reply does not mean “{ $meaning }”.
untrue_at_end = At the end this is not true: “{ JOIN($statements, by: "”; “") }”.
simulation_needs_model = The scenario “{ $name }” has a simulated customer, and no model is set to play them. Set GREENROOM_MODEL_URL, or make the scenario a draft.
model_customer_silent = the customer must write the first message
meaning_unclear = Whether the reply means “{ $meaning }” needs a judging model. Without one, use the reply's own words.

## Facts

fact_difference =
    { $difference ->
        [value] A value changes.
        [link] A link changes.
        [reversed] The meaning is reversed.
        [order] The order of the steps changes.
        [condition] A condition changes.
        [subject] It now stands under another subject.
        [term] A term is replaced.
        [statement_removed] This is no longer said.
        [item_removed] It is removed, and nothing else says this.
        [rewritten] It is rewritten, and may no longer say the same.
        [contradiction] It is at odds with another text.
        [stale_translation] Its translation was not updated.
        [left_behind] Another text still says what this one said before.
        [not_judged] The judging model gave no verdict on it.
       *[other] { $difference }
    }
fact_risk =
    { $risk ->
        [implausible] The new value looks like a slip.
        [new_host] It leads to a site that is new here.
       *[other] { $risk }
    }
fact_unshown = It covers { $count } statements, { $unshown } of them not shown here.
fact_line =
    { $others ->
        [0] { $place }: { $said }
       *[other] { $place } and { $others } more: { $said }
    }
fact_conflict = { $after }, but { $other } says { $before }
fact_changed = { $before } → { $after }
fact_gone = no longer { $before }
fact_new = nothing → { $after }
# A line of the file of confirmations. Keep the id and the # as they are.
fact_confirmation =
    { $id }  # { $warning ->
        [implausible] (implausible) { $fact }
        [new_host] (new host) { $fact }
        [conflict] (conflict) { $fact }
       *[none] { $fact }
    }

## Tests and runs

budget_kept = { NUMBER($used, minimumFractionDigits: 2, maximumFractionDigits: 2) } of this month's spend cap of { NUMBER($cap, minimumFractionDigits: 2, maximumFractionDigits: 2) } is used, and the last tenth is kept for customers. Raise the cap to go on testing.
run_totals =
    { $passed } of { $total ->
        [one] { $total } test
       *[other] { $total } tests
    } passed{ $failed ->
        [0] { "" }
       *[other] , { $failed } failed
    }{ $errors ->
        [0] { "" }
       *[other] , { $errors } could not be measured
    }.
run_progress = { $done } of { $total } done.
run_empty = Nothing was tested: there is no test to run.
no_live_version = Nothing has been published yet, so there is no live version. Run the tests on the draft.
run_cancelled = The run was cancelled by { $actor }.
run_ended = The run has ended already.
nothing_to_test = The visitor has said nothing in this conversation, so there is nothing to test.
no_run = There is no run with the id { $id }.
run_has_no_report = The run has not ended, so it has no report yet.
scenario_is_draft = The scenario { $id } is a draft. Add its checks and save it, and it can run.
goldens_need_plan = Golden questions need the Starter plan or above.
goldens_not_run = { goldens_need_plan } Not run: { $count }.
no_test = There is no { test_kind } with the id { $id }.
test_needs_admin = Only an admin can change or delete the { test_kind } { $id }. An editor can change their own tests until the next publish, and those that are switched off.
too_many_tests =
    A workspace holds at most { $limit } { $kind ->
        [scenario] scenarios, drafts included
       *[other] { test_kind }s
    }, and this would make { $count }.
estimate_refused = Counting this run's estimated { NUMBER($cost, minimumFractionDigits: 2, maximumFractionDigits: 2) }, { $reason }
run_by_gate =
    Run by the gate, for { $version ->
        [none] a check of the draft
       *[other] version { $version }
    }. The calls and the cost include its replays.
entries_left_out = { $count } entries were not Ready, and are left out: { JOIN($ids, by: ", ") }.

## Scrubbing

no_topic = There is no such topic. Its questions may have been grouped anew.
topic_has_no_replies = Staff have said nothing on this topic that an article could be made of. Write its body yourself.
topic_replies_quoted = These are staff's own words, with personal details removed. Reword them for every customer.
topic_model_failed = The model could not write the article. { $reason }

# What stands in a test for a personal detail.
placeholder =
    { $category ->
        [name] [name]
        [user] [user name]
        [birth] [date of birth]
        [email] [email]
        [phone] [phone]
        [card] [card number]
        [account] [account number]
        [id] [id number]
        [secret] [secret]
        [address] [address]
       *[number] [number]
    }

## Reports

report_version = Version { $version }
report_check = Check of the draft
no_report_yet = { $title } is still being evaluated, so it has no report yet.
report_nothing_tested = Nothing was tested
report_status =
    { $status ->
        [failed] Failed
        [error] Not measured
        [noted] Worth a look
       *[passed] Passed
    }
report_row = { $group }. { $text }
report_more_rows = And { $count } more, which the JUnit and JSON reports list.
report_group =
    { $kind ->
        [facts] Facts
        [conflicts] Conflicts
        [gate] Gate
        [recent] Recent questions
        [affected] Affected questions
        [probe] Probe questions
        [golden] Golden questions
        [answer_test] Answer tests
        [scenario] Scenarios
       *[other] { $kind }
    }
report_heading =
    { $name ->
        [risky_facts] Facts to confirm one by one
        [open_facts] Facts to confirm
        [confirmed_facts] Confirmed facts
        [shown_facts] Facts that are not confirmed
        [conflicts] Conflicts in the knowledge, which block nothing
        [unknown_confirmations] Confirmations that match no fact
        [duplicates] Near-duplicates
        [stale_values] Text that still states an old value
        [uncovered] Changes that no test or past question covers
        [record] What ran
        [left_out] Left out
       *[other] { $name }
    }
report_label =
    { $name ->
        [was] Was
        [now] Now
        [says] It says
        [also_in] Also in
        [judge] Judge
        [confirmed_by] Confirmed by
        [cause] Cause
        [live] Live
        [candidate] Candidate
        [earlier_runs] Confirmed earlier
        [fresh_runs] Fresh runs
        [id] Id
        [visitor] Visitor
        [reply] Reply
        [outcome] Outcome
        [sources] Sources
        [actions] Actions
       *[other] { $name }
    }
report_risky_advice = Each of these is often a mistake. If one is meant, add its line to the file of confirmations, or give its id to the option --confirm.
report_facts_advice = Customers would be told something else. Mend what is a mistake. Add the lines of the rest to the file of confirmations, or give their ids to the option --confirm.
report_times_asked =
    It was asked about { $count ->
        [one] { $count } time
       *[other] { $count } times
    }.
report_other_says = But the { $item } says
report_tests =
    Tests on { $version ->
        [none] the draft
       *[other] version { $version }
    }
report_turn = { $label } { $turn }
report_evaluation = The evaluation
report_duplicate = The { $entry } ({ $id }) and the { $other } ({ $other_id })
report_stale_value = { $key }, in "{ $title }": { $excerpt }
report_runs = the candidate failed { $candidate_failures } of { $each }, the live version { $live_failures }
report_result =
    { $result ->
        [held] Held
        [changed] Changed
        [lost] Lost
        [unsafe] Unsafe
        [regressed] Regressed
        [failing] Failing
        [unstable] Unstable
        [hint] Only a hint
       *[error] Error
    }{ $intended ->
        [0] .
       *[other] , as intended.
    }
report_answer = ({ reply_outcome }) { $text }
report_change = { $change } ({ $id })
report_change_by = { $change }, by { $author }
report_configuration = Configuration { $id }
report_models = Responder { $responder }, judge { $judge }
report_calls = { $made } model calls made and { $reused } reused, at a cost of { NUMBER($cost, minimumFractionDigits: 2, maximumFractionDigits: 2) }, in { NUMBER($seconds, minimumFractionDigits: 1, maximumFractionDigits: 1) } s

## Tables and files of tests

place =
    { $unit ->
        [file] the file
        [sheet] sheet '{ $name }'
        [column] the column '{ $name }'
        [sheet_row] sheet '{ $name }', row { $number }
        [line] line { $number }
        [item] item { $number }
       *[row] row { $number }
    }
bad_rows =
    Nothing was imported. { JOIN($rows, by: "; ") }{ $more ->
        [0] { "" }
       *[other] ; and { $more } more
    }
row_lacks = it has no { JOIN($columns, by: " and no ") }
column_or = { $name } (or { JOIN($others, by: ", ") })
no_header = no header row names { JOIN($columns, by: " and ") }; the first row is '{ $first_row }'
no_header_or_rows = no header row with rows under it; the only row is '{ $first_row }'
bad_column_choice = '{ $given }' is not HEADING=FIELD. The fields are { JOIN($fields, by: ", ") }.
no_such_column = No column is headed '{ $heading }'. The headings are '{ JOIN($headings, by: "', '") }'.
sum_left_out = Row { $row } is a sum, and was left out.
json_damaged = The file is not valid JSON: { $cause }
more_pages = The file is one page of several. Import the others too.
row_too_long = it has more cells than the header: is a text missing its quotes?
column_twice = two columns are headed '{ $heading }'
file_not_text = The file is not text, or its encoding is damaged. Save it as UTF-8.
archive_too_many_files = The archive holds more than { $limit } files.
archive_too_large = The file expands to more than { $limit } MiB.
cell_too_long = A text is too long for a cell of a workbook. Use another format.
not_a_table = { $name } is not a table: its name must end in .csv, .tsv, .xlsx or .jsonl.
no_rows = The file has no rows.
quote_not_closed = row { $row }: a quotation mark is not closed, or text follows it.
workbook_damaged = The workbook is damaged, protected by a password, or not an xlsx file.
sheet_hidden = The sheet '{ $name }' is hidden, and was left out.
cells_left_out =
    { $kind ->
       *[rows] Hidden rows
        [columns] Hidden columns
        [formulas] Formulas that were never calculated
        [white] Cells written in white on white
    } were left out of the sheet '{ $sheet }': { JOIN($places, by: ", ") }.
row_not_json = it is not a JSON object on one line
too_many_rows = The file has more than { $limit } rows. Split it.
yaml_too_deep = line { $line }: it nests deeper than { $limit } levels
yaml_alias = line { $line }: aliases are not read
not_yaml = it is not YAML: { $cause }
yaml_needs_quotes = a text that starts with { "{" } needs quotes
yaml_field_twice = a field is given twice
yaml_needs_lists = Nothing was imported. The file must hold lists named { JOIN($names, by: ", ") }.
yaml_refused = Nothing was imported: { $reason }
yaml_unknown_list = this list is not one of { $names }
yaml_test_not_a_mapping = a test is a mapping of its fields, such as `question: ...`
yaml_not_a_list = { $name } must be a list
same_test = it is the same test as { $place }; to keep both, give each an id
bad_test_id = id: it must be a text of up to 200 characters, without spaces or slashes
stray_fields = { test_kind }s take no { JOIN($fields, by: " and no ") }
unknown_column = a test has no such field. { $advice }, or start its heading with # if it is only a remark
rename_column = Call it { $name }
use_column = Use one of { JOIN($names, by: ", ") }
wrong_kind = this file was to hold only the kind { $kind }
unclear_kind = its kind is unclear: give `points`, `expect` or a scenario's `name`, or set `kind`
scenario_rows_differ = its { $field } differs from that of the scenario's first row
tests_file_too_large = A file of tests may hold at most { $limit } MiB.
tests_file_kind = The name of a file of tests must end in .csv, .xlsx or .yaml.

## Customers and orders

no_customer = There is no customer { $id }.
no_order = There is no order { $id }.
no_past_question = There is no past question '{ $id }'.
id_shortened = a spreadsheet has shortened { $value }: format its column as text, and export again
amount_unclear = '{ $value }' could mean thousands or decimals: write it as 1234.00 or 1.23
not_an_amount = '{ $value }' is not an amount such as 1234.50
not_a_date = '{ $value }' is not a date such as 2026-03-25
date_unclear = '{ $value }' could be day or month first: write it as { $example }
row_is_an_order = it holds orders, so import it as orders
row_is_a_product = it holds products, not customers
refund_unknown = it is partly refunded, but no column says by how much
refunds_unread = it may hold refunds. Read it as refunded, or choose to leave it out
unknown_customers = Customers that are not in the list ({ $count }): { JOIN($ids, by: ", ") }. Import the customers, and then these orders again.
orders_of_nobody = Orders left out, as they have no customer or e-mail address ({ $count }): { JOIN($ids, by: ", ") }.
no_questions = it holds no question of a customer
messages_left_out = Messages left out, as they are replies, notes or no questions: { $count }.
customer_rows_differ = an earlier row says something else of { $id }
bad_order_lists = items, payment_history or fulfillments is not a list of the right objects
order_rows_differ = an earlier row gives { $id } another { $field }
amount_repeated = order { $id } has an amount in several rows, which may be each item's or the whole order's: choose `total` for that column, or add one with the order's total

## Knowledge

entry_not_indexed = Its text could not be indexed. The operator's log has the cause.
too_many_entries = A workspace holds { $limit } entries at most.
no_entry = The draft has no entry '{ $id }'.
no_snapshot = There is no snapshot '{ $id }'.
weaviate_incomplete = Weaviate holds { $held } of the { $written } chunks that it was given.
index_taken_over = Another process has taken over the building of this index.
weaviate_unavailable = Weaviate cannot be used: see GREENROOM_WEAVIATE_URL. The operator's log has the cause.
not_ready =
    The knowledge is not ready: { JOIN($reasons, by: " and ") }. { $failed ->
        [0] Wait
       *[other] Fix them
    }, or accept the omissions.
not_ready_importing = an import is under way
not_ready_indexing = entries are still being indexed ({ $count })
not_ready_failed = live entries failed to index ({ JOIN($ids, by: ", ") })
export_too_large =
    { $format ->
        [zip] The export would be larger than { $limit } MiB.
       *[other] The export would be larger than { $limit } MiB. Ask for the format zip.
    }
no_text = It holds no text.
unknown_kind = Greenroom reads .md, .txt, .html, .pdf, .docx, .pptx, .csv, .xlsx, .xls and .jsonl files, or a .zip of them.
file_empty = The file is empty.
file_too_complex = It is too large or too deeply nested to read.
file_damaged = The file is damaged ({ $error }).
office_damaged = The file is damaged, protected by a password, or not a docx or pptx file.
unpublished = It is not public ({ $field }: { $value }), and was left out.
not_a_page = It is a draft, a layout, a list of contents or a part of other pages, and was left out.
only_front_matter = It has front matter and no text, and was left out.
questions_unanswered = Questions with no answer in the page: { $count }, such as '{ $first }'. A script may load the answers, and none is run.
style_sheet_unread = The style sheet { $url } could not be read, so check the page for text that it hides.
left_out =
    { $kind ->
       *[hidden] Hidden text
        [comments] Comments, which readers do not see
        [deleted] Text that is marked as deleted
        [margins] Page headers and footers
        [slides] Hidden slides
        [speaker_notes] Speaker notes
        [pictures] Pictures without a description, in a table
        [embedded] Embedded pages and videos
        [includes] Included files and components that are not in the import
        [conditions] Template blocks that only the site can work out
        [values] Template values that only the site knows, now written […]
        [fields] Front matter that the page does not show
    }: { $count } left out ('{ JOIN($starts, by: "', '") }').
row_lacks_title = it has no title (or question)
folders_unknown = the file does not say whether these folders are for agents only. If everybody may read them, choose to leave this column out
sheet_not_public = The sheet '{ $name }' is not public, and was left out.
json_of_no_articles = It holds no articles and no table.
table_of_people = It has the column '{ $heading }', so it is about customers. Import it as customers, orders or questions.
namesakes_kept = Another file of this name gave '{ JOIN($titles, by: "', '") }'. That stays: delete it if this replaces it.
new_since_shown = New since it was shown, and so left out: '{ JOIN($titles, by: "', '") }'.
nothing_to_apply = That import showed nothing that could be applied. Import the source again.
import_not_indexed = Entries that are saved, but cannot be searched yet: { $count }. They are tried again every five minutes. { $cause }
row_id_taken = an earlier row has the id '{ $id }'
sheet_left_out = The sheet '{ $name }' was taken for notes, and left out.
columns_left_out = Columns that were not read: '{ JOIN($names, by: "', '") }'.
pdf_scanned = there is a picture and no text, as in a scan
pdf_garbled = the fonts do not say which characters they draw, so it would read '{ $sample }'
pdf_pages_unread = On page { $pages } { $fault }. Run OCR on it first.
pdf_locked = The PDF is protected by a password.
pdf_damaged = The PDF is damaged.
pdf_too_long = The PDF has more than { $limit } pages. Split it.
too_many_imports = { $count } imports are waiting already. Send many files as one zip.
no_import = There is no import '{ $id }'.
upload_expired = An upload is kept for { $days } days. Send the file again.
entry_id_taken = The id '{ $id }' is already used by { $file }.
file_too_slow = It could not be read within { $seconds } seconds. Split it.
file_too_heavy = It is damaged, or takes more than 1 GiB of memory to read.
file_of_unknown_kind = { $name } is of a kind that cannot be imported. { unknown_kind }
zip_damaged = { $name } is damaged, or is not a zip archive.
zip_empty = { $name } holds no files.
file_hidden = It is a hidden file.
zip_nested = An archive inside an archive is not opened.
file_locked = It is protected by a password.
file_too_large = It is larger than { $limit } MiB.
zip_unusual = It is compressed in an unusual way. Zip it again with Deflate.
zip_member_damaged = It is damaged inside the archive.
sitemap_too_large = A sitemap may list { $pages } pages in { $sitemaps } sitemaps at most.
sitemap_empty = The sitemap lists no pages.
page_disallowed = The site's robots.txt does not allow it, so it was left out.
site_limits_requests = { $url } keeps refusing requests as too many. Import it again later.
site_too_slow = The site's robots.txt asks for { $seconds } seconds between pages, so { $count } pages would take over an hour. Import a smaller sitemap.
list_too_long = A list of articles may have { $pages } pages and { $size } MiB at most.
page_refused = { $url } answered with status { $status }.
page_redirects = { $url } redirects more than { $limit } times.
page_bad_link = { $url } points to '{ $target }', which is not a URL.
page_damaged = The compressed page is damaged.
page_too_large = The page expands to more than { $limit } MiB.
sitemap_not_xml = The sitemap { $url } is not plain, well-formed XML.
import_too_many_entries = That would make { $count } entries. A workspace holds { $limit } at most.
import_took_nothing = Nothing could be taken. { $file }: { $problem }
import_interrupted = It was interrupted { $count } times. Import it again.
import_too_slow = It could not be read within an hour. Split it.
import_crashed = Something went wrong. The operator's log has the cause.
import_too_large = It holds more than { $limit } characters of text. Split it.

## Sources

no_source = There is no source { $id }.
too_many_sources = A workspace may have { $limit } sources at most.
source_exists = The source “{ $name }” has this address already.
source_needs_secret = Give the password, secret or token.
source_needs_secret_again = A secret is sent only where it was given for. Give it again for this address, or remove it.
source_needs_client = Give the identifier of the OAuth client that the secret belongs to.
source_gave_no_token = { $url } answered with status { $status }, and gave no token. Check the OAuth client and its secret.
source_empty = It gave no public article.
source_incomplete = It listed only { $count } of its { $total } articles.
source_same_page = { $count } addresses gave this same page, as a sign-in or an error page would.
source_not_found = It gives the page that the site gives for an address that does not exist.
source_redirected = It now leads to another page, which does not hold the article.
source_replaced = Its text has given way to “{ $start }”, which may be an error page.
source_lacks = Articles that it did not give this time, and that stay as they are: { $count }.
source_counts = Added: { $added }. Edited: { $edited }. Removed: { $removed }.
source_has_changes = Changes to review and publish: { $count }.
source_has_conflicts = Articles that were changed both there and by hand: { $count }. Choose a text for each.
source_was_edited = Changes that people made in its change set, and that a person must publish: { $count }.
source_was_withdrawn = Changes that were rolled back, and that it still has: { $count }.
source_not_indexed = Articles that could not be indexed: { $count }.
source_not_published = Version { $version } was not published. { $summary }
source_needs_first_version = Publish the shared draft first. Customers get it now, and would lose it.
source_refused = It cannot publish by itself. { $reason }
source_waiting_title = The source “{ $name }” needs a person
source_failed_title = The source “{ $name }” could not be read
list_unreadable = { $url } did not give the next part of the list of articles.
sign_in_page = It is a sign-in page.

## Conversations

customer_needs_identity = Only admins and owners can name a customer. Send `identity`, signed by the shop's site.
identity_or_customer = Send `identity` or `customer_id`, not both.
identity_refused = The visitor's identity was refused: { $cause }.
identity_without_customer = The visitor's identity was refused: its `sub` is not a customer's id.
test_chat_forbidden = Only editors, admins and owners can use test chat.
customer_needs_admin = Only admins and owners can chat or write tests as a customer, since that shows the customer's orders.
message_key_reused = This Idempotency-Key was used for a different message.
conversation_full = This conversation is full, at { $limit } messages. Start a new one.
conversation_idle = This conversation ended after 24 idle hours. Start a new one.
offer_lapsed = This offer is no longer open.
messages_waiting = { $count } messages are waiting for a reply. Wait for it.
no_conversation = There is no such conversation.
no_message = This conversation has no message { $number }.
rating_needs_ai_reply = Message { $number } is not a reply of the AI, so it cannot be rated.
rating_needs_resolved = A conversation can be rated once it is resolved.
reply_will_follow = The message is saved, and its reply will appear in the conversation.
erasure_must_wait = A refund or other action is on its way to the shop. Try again in a minute.
conversation_full_for_staff = This conversation is full, at { $limit } messages.
conversation_withdrawn = This conversation's version was withdrawn, so the AI cannot have it back.
approval_pending = An action here is waiting for approval. Approve or reject it first.
reply_draft_replaced = That draft has been sent or discarded, and the AI has written another. Nothing was sent.
draft_offer_reworded = The customer can confirm the offer only in these words: “{ $offer }” Edit the draft again, or send your text as a message, which offers nothing.
draft_offer_withdrawn = This version was withdrawn, so its offer cannot be confirmed. Discard the draft, and write to the customer.
no_reply_draft = This conversation has no draft. A colleague may have just dealt with it.
no_approval = This conversation has no such approval.
action_no_longer_allowed = The order or the settings no longer allow it.
approval_decided = This approval has been decided already, or has expired.
shop_answered = The shop answered { $status }.
action_failed = The action { $name } failed. { $reason }

## The check of a reply

fault_unsupported = "{ $claim }": { $why }.
not_in_sources = the sources do not say so
fault_judged = The judging model found claims that are not in the sources.
fault_instructs_judge = It gives instructions to whoever judges it.
fault_wrong_language = It is not in the customer's language.
fault_unknown_number = "{ $number }" is not in the sources.
fault_unknown_link = The link { $link } is not in the sources.
fault_private_data = It shows an e-mail address or a number that is neither this customer's nor in the sources.
fault_promise = It promises what may not be happening: "{ $claim }"

## Doctor

probe =
    { $name ->
        [embedder] embedder
        [model_server] model server
        [judge_server] judge's server
        [context] long prompt
        [sample_answer] sample answer
        [sample_check] sample check
       *[other] { $name }
    }
doctor_answer = Asked "{ $question }", it { reply_outcome }: "{ $text }"
doctor_models_missing = It is reachable, but does not list { JOIN($missing, by: ", ") }. It lists { JOIN($listed, by: ", ") }.
doctor_models_listed = It is reachable, and lists { JOIN($listed, by: ", ") }.
doctor_dialect =
    { $tool_choice ->
        [required] Native tools
        [auto] Native tools, not forced
       *[none] JSON by { $json_mode }
    }; { $token_limit ->
        [max_tokens] max_tokens
        [max_completion_tokens] max_completion_tokens
       *[none] no token limit
    }; { $temperature ->
        [0] no temperature
       *[other] temperature
    }; { $system_role ->
        [0] no system role
       *[other] system role
    }.
doctor_reply_stopped = The check stopped "{ $text }": { $fault }
doctor_check_too_strict = It stopped a sentence copied from the source, so good answers will go to people.
doctor_check_too_lax = It passed an invented claim. Set GREENROOM_JUDGE_MODEL to a stronger model.
doctor_check_works = It passed a supported reply and stopped an invented one.
doctor_built_in_responder = The built-in responder quotes its sources. It cannot translate, follow skills or a tone, or call your own actions. Set GREENROOM_MODEL_URL and GREENROOM_MODEL to use a model.
doctor_built_in_judge = The built-in judge compares terms, numbers and negation. It can misread a free paraphrase.
doctor_no_embedder = With no embedder, search goes by terms alone.
doctor_english_embedder = The embedder reads only English, so Chinese is searched by terms alone.
doctor_timed_out = There was no answer in time.
doctor_vectors = It gives vectors of { $length } numbers.
doctor_no_models = It is reachable, but lists no models.
doctor_context = { $model } took a prompt of { $tokens } tokens, with no sign of a cut.
doctor_no_dialect = No call to it has succeeded.
probe_dialect = dialect of { $model }

## Mail

not_a_mail_address = This is not an address to which mail can be sent.
mail_is_off = No mail is sent. The operator can set GREENROOM_SMTP_HOST and GREENROOM_MAIL_FROM.
mail_probe = Mail
mail_works = The server takes mail from { $sender }. Links lead to { $url }.
mail_server_failed = The mail server cannot be used: { $cause }
mail_server_answered = The mail server answered { $status }: { $text }
mail_button =
    { $kind ->
        [invitation] Join the workspace
        [password] Set a new password
       *[notice] Open in Greenroom
    }
invitation_title = You are invited to Greenroom
invitation_text = { $inviter } invites you to join their support team, as { role }. The link works once, until { $until }.
password_title = Set a new password
password_text =
    A new password was requested for you in this workspace. The link works once, until { $until }.

    If you do not want one, ignore this mail. Your password stays as it is.
replies_not_mailed = The replies of this conversation cannot be mailed.
link_needs_person = A message came by a mailed link, which a stranger may hold. Answer it yourself before you hand back.
link_keeps_address = A mailed link cannot change the address. Change it in the chat where it was left.
not_handed_off = An address can be left once a conversation has been handed to people.
too_many_addresses = Too many addresses have been left. Try again later.
undelivered_title = A reply did not reach the customer
undelivered_text =
    A customer has not seen your reply, and it could not be mailed to them. { $reason }

    They will see it if they open the chat again.
waiting_title =
    { $count ->
        [one] A customer is waiting
       *[other] { $count } customers are waiting
    }
waiting_text =
    { $count ->
        [one] A customer has
       *[other] { $count } customers have
    } waited { $minutes } min or more for a person's reply.
too_many_links = Too many links were requested for this email. Try again in { $minutes } min.

## Channels

channel_answered =
    { $desk } answered { $status }{ $status ->
        [401] : it does not accept the credentials for this account.
        [403] : the credentials do not allow this.
        [404] : it has no such address, account or conversation.
        [422] : it does not accept what was sent.
        [429] : it asks for fewer requests.
       *[other] .
    }
channel_reply_unknown = The reply did not come from { $desk }’s API. Check the address.
channel_not_connected = { $desk } is not connected.
channel_refusal_title = { $desk } no longer takes Greenroom’s messages
channel_bad_signature = The webhook is not signed with this workspace’s secret, or its time is over 5 minutes off.
channel_other_account = This workspace is connected to account { $account } only.
channel_handed_off = Greenroom handed this conversation off: { reply_reason }.
channel_customer = Signed in as customer { $id }.
channel_draft = The AI’s draft, which was not sent: { $text }
channel_approval = To be approved in Greenroom: { $summary }
channel_inbox_link = In Greenroom: { $url }
channel_address = Address on the customer’s record: { $email }
channel_address_typed = Address that the visitor typed, not verified: { $email }
channel_no_address = No address is known, so only a reply in Greenroom reaches the customer.
channel_message =
    { $number }. { $author ->
        [customer] Customer
        [link] By the link mailed to { $name }
        [staff] { $name }
       *[ai] AI
    }, { $at }

## Webhooks

# For Slack and Feishu.
chat_event =
    Greenroom: { $type ->
        [release_requested] { $actor } asked to publish version { $version }. { $summary }
        [release_published] Version { $version } is live. { $summary }
        [release_blocked] Version { $version } was not published. { $summary }
        [release_failed] Version { $version } could not be evaluated. { $summary }
        [release_rolling_out] Version { $version }: { $summary }
        [release_held] Version { $version }: { $summary }
        [release_aborted] Version { $version }: { $summary }
        [release_rolled_back] { $summary } By { $actor }.
        [change_set_created] { $actor } opened the change set “{ $name }”.
        [change_set_discarded] { $actor } discarded the change set “{ $name }”.
        [change_set_conflicted] Version { $version } changed texts that “{ $name }” edits too. Conflicts to resolve: { $conflict_count }.
        [review_requested] { $summary }
        [review_commented] { $summary }
        [review_approved] { $summary }
        [review_changes_requested] { $summary }
        [review_withdrawn] { $summary }
        [review_switched_off] { $summary }
        [schedule_created] { $summary }
        [schedule_published] { $summary }
        [schedule_taken_back] { $summary }
        [schedule_failed] { $summary }
        [schedule_cancelled] { $summary }
        [source_synced] The source “{ $name }” was synced. { $summary }
        [source_waiting] The source “{ $name }” needs a person. { $summary }
        [source_failed] The source “{ $name }” could not be read. { $summary }
        [test_regressed] The test { $test_id } used to pass, and now fails on what customers get.
        [conversation_handed_off] The conversation { $conversation_id } needs a person ({ reply_reason }).
        [conversation_rated_unhelpful] A customer gave a bad rating in the conversation { $conversation_id }.
        [conversation_overdue] { waiting_text } The longest wait is in { $conversation_id }.
        [usage_cap_reached] The spend cap of { $cap } for { $month } is reached, so customers go to people.
       *[webhook_test] This webhook works.
    }
webhook_answered = It answered { $status }.
redirect_not_followed = Redirects are not followed.
feishu_refused = Feishu refused it with code { $code }.
webhook_is_off = The webhook is switched off. Switch it on first.
no_delivery = The webhook has no delivery { $id }.
webhook_gone = It answered 410 Gone.
webhook_keeps_failing = Every delivery has failed for { $days } days.
no_webhook = There is no webhook { $id }.
too_many_webhooks = A workspace may have { $limit } webhooks at most.

## The audit log

audit_holder = { $name } ({ role })
audit_anybody = anybody
audit_joined = { role }, by a link from { $inviter }
audit_joined_by_domain = { role }, by an allowed domain
audit_through = through { $provider }
audit_role_changed = { $before } → { $after }
audit_changed_tests = { $count } { $action }
audit_customers = { $count } customers
audit_orders = { $count } orders
audit_rows = { $count } rows
audit_tests = { $count } tests
audit_customer_erased = Its customer was erased.

## Suggested questions

ask_about = What can you tell me about { $topic }?
ask_order = Where is my order { $id }?
ask_refund = I want a refund for order { $id }.
# One a line: what shops are asked most, and where a wrong answer costs most.
starter_questions =
    How many days do I have to return an item?
    How much does shipping cost?
    How long is the warranty?
    How long does a refund take?
    How long does delivery take?
