### The console. Each attribute is named after a code in the API or the source.

# This language's name in itself, for the language menu.
language-name = English

## Shared

quoted = “{ $text }”
# A name and what belongs to it, as in “Return period: 30 days”.
labelled = { $label }: { $value }
# Two sentences in a row.
sentences = { $earlier } { $next }
just-now = just now
version = Version { $version }
draft = Draft
button-close = Close
button-erase = Erase
button-save = Save
button-discard = Discard
button-delete = Delete
# Takes a member or an article out.
button-remove = Remove
button-import = Import
button-try-again = Try again
button-edit = Edit
button-cancel = Cancel
# Deletes a row of a form.
button-remove-row = Remove
button-run = Run
button-show-more = Show more
button-copied = Copied
button-copy = Copy
button-export = Export

field-email = Email
field-password = Password
field-name = Name
field-model = Model
field-address = Address
field-enabled = Enabled
field-role = Role
field-question = Question

filter-all = All
state-on = On
state-off = Off
state-loading = Loading

secret-shown-once = Copy it now: it is not shown again.
weekday =
    .mon = Mon
    .tue = Tue
    .wed = Wed
    .thu = Thu
    .fri = Fri
    .sat = Sat
    .sun = Sun
role =
    .owner = Owner
    .admin = Admin
    .editor = Editor
    .agent = Agent
item-kind =
    .entry = Article
    .skill = Skill
    .policy = Policy number
    .profile = Profile
handoff-reason =
    .asked_for_person = Asked for a person
    .no_answer = No answer found
    .needs_person = Needs a person
    .check_stopped = Stopped by the check
    .check_unavailable = The check could not run
    .model_unavailable = The model did not answer
    .outage = Outage
    .action_failed = An action failed
    .approval = Needs approval
    .autonomy = Autonomy level
    .spend_cap = Spend cap reached
    .plan_quota = Plan used up
    .version_withdrawn = Version withdrawn
    .with_person = With a person
    .override_attempt = Tried to override the AI
    .abuse = Abuse
    .forbidden_topic = Forbidden topic
    .off_topic = Off topic
    .content_filter = Refused by the provider's filter
question-type =
    .general = General
    .product = Product
    .shipping = Shipping
    .order = Order
    .return_and_refund = Return and refund
    .complaint = Complaint
action-name =
    .order_lookup = Order lookup
    .refund = Refund
model-missing-notice = No model is connected, so the built-in responder answers by quoting your articles. It cannot translate, follow skills or a tone, or call your own actions.
model-built-in = Built-in
model-none = None

plan =
    .free = Free
    .starter = Starter
    .unlimited = Unlimited

## Errors

# By the error's code.
problem-unreachable = Greenroom cannot be reached. Check your connection.
invalid-missing = Fill this in.
invalid-too-short = Use at least { $count } characters.
invalid-email = Enter an email address such as ann@shop.example.
invalid-url = Enter an address that starts with https://.
invalid-other = This value is not allowed here.
problem-field = { $text }.
# What the API's fields are called in an error. Any other stands for itself.
api-field =
    .actions = Actions
    .address = Address
    .allowed_origins = Allowed origins
    .account_id = Account number
    .access_token = Access token
    .waiting = Waiting customers
    .review = Review
    .required = Approval required
    .publish_at = Publish at
    .take_back_at = Take back at
    .mail_staff = Mail staff
    .rollout = Rollouts
    .minutes = Minutes
    .steps = Steps
    .conversations = Conversations
    .cost_percent = Cost increase (%)
    .tolerance_points = Tolerance (points)
    .deadline_hours = Deadline (hours)
    .webhook_secret = Webhook secret
    .approval_minutes = Minutes to approve
    .at = Time
    .autonomy = Autonomy
    .confirm = Confirm failures
    .enabled = Switched on
    .expect = Expectation
    .facts = Facts
    .format = Format
    .limit_policy = Policy number for the limit
    .needs_approval = Needs approval
    .order_lookup = Order lookup
    .secret = Secret
    .statuses = Order statuses
    .window_policy = Policy number for the period
    .writes = Changes something
    .goal = Goal
    .manner = Manner
    .at_end = True at the end
    .hands_off = Hands off
    .asks_back = Asks back
    .calls = Calls
    .does_not_call = Does not call
    .draft = Draft
    .customer_id = Customer
    .body = Text
    .allowed_domains = Allowed domains
    .client_id = Client ID
    .client_secret = Client secret
    .domain_role = They join as
    .issuer = Issuer
    .closes = Closes
    .contains = Contains
    .conversation_days = Days
    .current_password = Current password
    .custom = Your own actions
    .daily_run = Daily run
    .days = Days
    .description = Description
    .does_not_contain = Does not contain
    .email = Email
    .events = Events
    .examples = Examples
    .feishu_secret = Feishu secret
    .file = File
    .kind = Kind
    .username = User name
    .every_minutes = Minutes between syncs
    .auto_publish = Publish by itself
    .forbidden_topics = Forbidden topics
    .gate = Gate
    .guardrails = Guardrails
    .hours = Working hours
    .id = Id
    .input = Input price
    .instructions = Instructions
    .key = Key
    .label = Label
    .means = Means
    .message = Message
    .model = Model
    .monthly_cap = Monthly cap
    .name = Name
    .note = Note
    .opens = Opens
    .output = Output price
    .parameters = Parameters
    .password = Password
    .phrase = Phrase
    .points = Key points
    .prices = Prices
    .question = Question
    .question_types = Question types
    .reason = Reason
    .refund = Refunds
    .retention = Retention
    .shifts = Shifts
    .source_url = Source link
    .translation_of = Translation of
    .language = Language
    .spend = Spend
    .text = Text
    .time_zone = Time zone
    .title = Title
    .tone = Tone
    .turns = Turns
    .unit = Unit
    .url = Address
    .value = Value
    .when_to_use = When to use
    .widget = Widget

crash-title = This page ran into a fault
crash-reload = Reload
crash-hint = What you typed is kept.

not-found-title = There is no such page
not-found-go-home = Go home
not-found-hint = Or your role does not open it.

## Navigation and banners

page-topics = Topics
page-analytics = Analytics
page-audit = Audit log
page-skills = Skills
page-test-chat = Test chat
page-customers = Customers
page-policies = Policy numbers
page-profile = Profile
page-inbox = Inbox
page-knowledge = Knowledge
page-releases = Releases
page-settings = Settings
page-home = Home
page-tests = Test AI answers

navigation-skip = Skip to the page
navigation-menu = Menu
navigation-label = Main
navigation-test-and-publish = Test and publish
navigation-workspace = Workspace

menu-light = Light
menu-dark = Dark
menu-system = As the system
menu-sign-out = Sign out

jump-search-knowledge = Search the knowledge for “{ $query }”
jump-title = Jump to…

banner-label = Unfinished work
banner-unsaved = You have text that is not saved yet.
banner-cap-reached = This month’s spend cap is reached, so the AI is off and customers go to people.
banner-cap-link = Change the cap
banner-unsaved-link = Go back to it
banner-unsaved-show = Show it
banner-see-version = See version { $version }
banner-nothing-published = Nothing is published yet, so customers get your draft, edit by edit.
banner-model-gone =
    .evaluating = The model “{ $model }” is gone. Greenroom is testing the operator’s model in its place, as version { $version }.
    .published = The model “{ $model }” is gone. Version { $version } replaced it with the operator’s model.
    .blocked = The model “{ $model }” is gone. Its replacement, version { $version }, was blocked. Customers go to people until someone acts.
    .failed = The model “{ $model }” is gone. Its replacement, version { $version }, could not be measured. Customers go to people until someone acts.
banner-unpublished =
    { $count ->
        [one] { $count } unpublished change. Customers still get version { $version }.
       *[other] { $count } unpublished changes. Customers still get version { $version }.
    }

## Signing in

sign-in-title = Sign in to Greenroom
sign-in-hint = No change reaches your customers untested.
sign-in-submit = Sign in
sign-in-forgot-password = Forgot your password? Ask an owner for a password link, or run “greenroom password EMAIL” where Greenroom runs.

join-bad-link = This link does not work
join-go-to-sign-in = Go to sign-in
join-reset-title = Choose a new password
join-title = Join { $workspace }
join-hint = Your role: { $role }. This link works once.
join-name = Your name
join-password-hint = At least 10 characters. If you have another workspace here, use the same password to get one sign-in for both.
join-set-password = Set password
join-create-account = Create account

password-changed = Password changed
password-change = Change password
password-current = Current password
password-new = New password
password-new-hint = At least 10 characters. Your other devices are signed out.

## Mail and long waits

recovery-title = Forgot your password?
recovery-submit = Mail me a link
recovery-sent = If that address belongs to a member, a link is on its way. It works for a day.
mail-title = Mail
mail-hint = Mail brings replies to customers who have left the chat, tells staff of long waits, and carries invitations and password links.
mail-missing = No mail is sent, so a customer who leaves the chat cannot be reached. Ask whoever runs Greenroom to set GREENROOM_SMTP_HOST and GREENROOM_MAIL_FROM.
mail-sender = Mail is sent from { $sender }.
mail-check = Check the server
mail-log = Mail of the last 30 days
mail-to-customer = A customer
mail-kind =
    .invitation = Invitation
    .password = Password link
    .notice = Notice to staff
    .replies = Unseen replies
mail-status =
    .pending = Queued
    .sent = Sent
    .failed = Not delivered
waits-title = Long waits
waits-hint = A long wait shows in the inbox and above every page. Staff and webhooks are told at most every 30 minutes, in working hours.
waits-minutes = Minutes after which a wait is long
waits-mail-staff = Mail everybody who works the inbox
waits-banner =
    { $count ->
        [one] A customer has
       *[other] { $count } customers have
    } waited { $minutes } min or more.
waits-banner-link = Open the longest wait
waits-since = Wait began { $when }
reach-mailed = Replies that the customer does not see are mailed to { $email }.
reach-delayed = Mail is delayed at the moment. Unseen replies will go to { $email } once it works again.
reach-refused = Mail to { $email } could not be delivered, so replies show only in the chat. { $reason }
reach-no-address = The customer has left no address, and sees replies only in the chat.
reach-stopped = The customer has stopped mail, and sees replies only in the chat.
reach-by-zendesk = Mail is not set up, so a reply from here shows only in the chat. One from Zendesk is mailed.
reach-no-mail = Mail is not set up, so the customer sees replies only in the chat.

## Home

home-step-import = Import your articles
home-step-import-hint = Drop in documents or a help-centre export. The AI answers only from these.
home-step-try = Try the AI
home-step-try-hint = Ask what your customers ask, and see what each answer rests on.
home-step-golden = Say what must stay right
home-step-golden-hint = A golden question blocks any later change that breaks its answer.
home-step-publish = Publish
home-step-publish-hint = From then on, customers get only what has passed the tests.
home-step-widget = Put the widget on your site
home-step-widget-hint = One line of HTML, and the address of your site.
home-hint = Edit the draft, try it, publish. No change reaches customers untested.
home-live-version = Customers get
home-waiting = Waiting for a person
home-conversations = Conversations, 30 days
home-get-started = Get started
home-steps-done = { $done } of { $total } done
home-step-done = Done

## Inbox

inbox-reject = Reject
inbox-approve = Approve
inbox-draft = The AI’s draft
inbox-draft-send = Send as it is
inbox-draft-edit = Edit
inbox-draft-discard = Discard
inbox-offer-open = The customer can confirm the offer now. Writing again withdraws it.
inbox-reply = Your reply
inbox-reply-placeholder = Write to the customer. The AI is silent once you reply. Ctrl or ⌘ + Enter sends.
inbox-take-over = Take over
inbox-hand-back = Hand back to the AI
inbox-send = Send
inbox-back = Back to the list
inbox-erase-question = Erase this conversation?
inbox-erase-consequence = Its messages and past questions are deleted for good.
inbox-save-as-test = Save as AI test
inbox-resolve = Resolve
inbox-author-customer = Customer
inbox-author-link = By the link mailed to { $address }
inbox-author-ai = AI
inbox-author-notice = Notice
inbox-explain-reply = Why
inbox-status =
    .waiting = Waiting
    .staff = With a person
    .ai = With the AI
    .resolved = Resolved
inbox-filter-open = Open
inbox-filter-mine = Mine
inbox-filter = Show
inbox-search = Search text, customer or order
inbox-no-match = No conversation matches
inbox-at-help-desk = At the help desk
inbox-held-by = With { $name }
inbox-empty = Nothing here
inbox-empty-hint = A conversation that needs a person shows up at once.
inbox-draft-ready = Draft ready
inbox-none-chosen = Choose a conversation
inbox-none-chosen-hint = J and K move through the list.
inbox-approval = { $action }: the customer has confirmed it
inbox-approval-expires = Expires { $time }

## Analytics

analytics-hint = What the AI did with customers’ messages. Tests are never counted.
analytics-conversations = Conversations
analytics-answered-share = Answered by the AI
analytics-handed-off = Handed off
analytics-model-cost = Model cost
analytics-empty = No conversations in this period
analytics-by-day = Replies by day
analytics-by-question-type = By question type
analytics-no-question-type = Not sorted
analytics-by-version = By version
analytics-by-article = By article
analytics-by-article-hint = The worst rated first, then the most cited.
analytics-resolved-by-ai = Resolved without a person
ratings-helpful = Rated helpful
ratings-helpful-replies = Replies rated helpful
ratings-helpful-conversations = Conversations rated helpful
ratings-share = { $helpful } of { $rated }
ratings-bad = Rated unhelpful
ratings-bad-hint = Mend the article, and add a test so that it stays mended.
ratings-of-conversation = The whole conversation
ratings-open-conversation = Open the conversation
ratings-edit-article = Edit “{ $title }”
ratings-write-article = Write an article
ratings-add-test = Add a test
analytics-reasons = Why it did not answer
analytics-no-reasons = It answered everything.
analytics-column-replies = Replies
analytics-column-answered = Answered
analytics-column-outcomes = Outcomes
analytics-column-cost = Cost
analytics-to-topics = See what went unanswered
analytics-period =
    { $count ->
        [one] { $count } day
       *[other] { $count } days
    }

## Topics

topics-hint = Questions that the AI could not answer, or answered badly, grouped by meaning. The most pressing first.
topics-status =
    .open = Open
    .closed = Answered
    .dismissed = Dismissed
topics-empty =
    .open = No open topics
    .closed = No answered topics yet
    .dismissed = No dismissed topics
topics-empty-hint =
    .open = A topic appears when the AI has no answer, or a customer rates one badly.
    .closed = A topic moves here once the live version answers its questions.
    .dismissed = A dismissed topic stays here, even when people ask again.
topics-grouping =
    { $count ->
        [one] Grouping { $count } new question…
       *[other] Grouping { $count } new questions…
    }
topics-people =
    { $count ->
        [one] person
       *[other] people
    }
topics-times =
    { $count ->
        [one] Asked once
       *[other] Asked { $count } times
    }
topics-rated-badly = { $count } rated badly
topics-partly-answered = { $answered } of { $times } now answered
topics-has-article = Article drafted
topics-draft-article = Draft an article
topics-open-article = Open the article
topics-publish = Go to releases
topics-dismiss = Dismiss
topics-restore = Restore
topics-article-origin =
    { $by ->
        [model] Written by the model from
       *[quoting] Quoted from
    } your team’s replies in { $count ->
        [one] one conversation
       *[other] { $count } conversations
    }. Check it, and that nothing personal is left.
topics-article-no-replies = Your team has said nothing on this yet that holds for every customer, so write the answer here.
topics-tests = Keep these questions as tests
topics-tests-hint = Once they pass, a release that stops answering them is blocked.
topics-add-to-draft = Add to the draft
topics-article-added = The article is in the draft

## Editing

editor-insert-policy = Insert a policy number
editor-view =
    .write = Write
    .preview = Preview
editor-unknown-policy = { $placeholder } is not a policy number, and would stop a publish.
editor-save-to-draft = Save to draft
editor-unsaved = Not saved yet
editor-admins-only = Only an admin can change this test.
editor-delete-question = Delete it?
editor-saved = Saved

edit-conflict-saved-title = Somebody saved this before you
edit-conflict-deleted-title = Somebody deleted this
edit-conflict-explanation = Nothing has been overwritten. Choose one text, or go back and merge them.
edit-conflict-theirs = Saved now
edit-conflict-mine = Yours
edit-conflict-keep-editing = Keep editing
edit-conflict-discard-mine = Discard mine
edit-conflict-save-mine = Save mine instead
edit-conflict-switch-on = on
edit-conflict-switch-off = off

## Knowledge

knowledge-search = Search articles
knowledge-no-match = No article matches
knowledge-empty = No articles yet
knowledge-empty-hint = Drop files here, or write the first article. The AI answers only from what is in the knowledge.
knowledge-hint = The articles that the AI answers from.
knowledge-uploading = Uploading…
knowledge-not-indexed =
    { $count ->
        [one] { $count } article could not be indexed.
       *[other] { $count } articles could not be indexed.
    }

article-new = New article
article-delete-consequence = The article leaves the draft. Published versions keep it.
article-title = Title
article-text = Text
article-source-link = Source link
article-source-link-hint = Optional. Customers see it under an answer.
article-staff-only = Staff only
article-staff-only-hint = Your team can read it. The assistant never sees it, so to customers it is as if removed.
article-language = Language
article-language-hint = Such as es or pt-BR. If empty, it is detected.
article-translation-of = Translation of
article-translation-of-hint = Optional. The id of the original article.
article-status =
    .ready = Ready
    .indexing = Indexing
    .failed = Failed

import-title = Import articles
import-choose-files = Choose files
import-url = Or a web page or sitemap
import-fetch = Fetch
import-hint = They go into the draft. An article that you edited by hand is never overwritten unasked.
import-drop-files = Drop files here
import-formats = Word, PDF, Markdown, HTML, text, Excel, CSV, JSON, or a zip of them. Up to 50 MB each.
import-try-it = Try it in test chat
import-ready = The articles are in the draft, ready to be asked about.
import-recent = Recent imports
import-status =
    .running = Reading
    .indexing = Indexing
    .done = Done
    .failed = Failed
import-outcome =
    .added = added
    .edited = updated
    .unchanged = unchanged
    .conflict = kept as it was
import-removed = removed
import-skipped = left out
import-and-more = and { $count } more
import-vanished-edited = Those that were edited by hand ({ $count }) stay until you delete them.
columns-title = Import { $file }
columns-read-as = Read { $heading } as
columns-outcome = If you import it
columns-unread = Leave out
columns-known = Understood
columns-missing = Choose the column that holds: { $fields }.
columns-refused = The file cannot be imported as it is:
records-previewed = { $added } new, { $known } to update
past-questions-previewed = { $rows } found, { $added } of them new
column-field =
    .title = Title
    .body = Text
    .details = Keep, with its heading
    .id = Id
    .source_url = Source link
    .audience = Audience
    .visibility = Public or not
    .language = Language
    .translation_of = Translation of
    .question = Question
    .subject = Subject
    .history = Earlier turns
    .customer_id = Customer id
    .asked_at = Asked at
    .needs_person = Needs a person
    .conversation_id = Conversation id
    .role = Customer or agent
    .name = Name
    .first_name = First name
    .last_name = Last name
    .email = E-mail
    .phone = Phone
    .address = Address
    .address2 = Address, line 2
    .city = City
    .state = State or province
    .zip = Postcode
    .country = Country
    .status = Status
    .total = Total paid
    .refunded = Refunded
    .currency = Currency
    .placed_at = Placed at
    .delivered_at = Delivered at
    .tracking = Tracking number
    .items = Item
    .price = Unit price
    .quantity = Quantity
import-needs-attention = Needs a look
import-problems = Not taken:
import-overwrite = Overwrite
import-overwrite-question = Overwrite these articles?
import-overwrite-consequence = The imported text replaces the edits in the draft.
import-conflicts =
    { $count ->
        [one] { $count } article was edited by hand or came from elsewhere, and is kept.
       *[other] { $count } articles were edited by hand or came from elsewhere, and are kept.
    }
import-remove-question = Remove these articles from the draft?
import-vanished =
    { $count ->
        [one] { $count } article is no longer in this source.
       *[other] { $count } articles are no longer in this source.
    }
# $outcome is an import-outcome.
import-count = { $count } { $outcome }

## Sources

page-sources = Sources
sources-hint = Keep writing in your help centre. Each change goes through the gate.
sources-empty = No sources yet
sources-empty-hint = Add a sitemap, or a Zendesk or Intercom help centre, and its articles stay in sync.
source-add = Add a source
source-save = Save and sync
source-sync = Sync now
source-review = Review
source-status =
    .syncing = Syncing
    .publishing = Publishing
    .waiting = Needs a person
    .failed = Failed
    .in_sync = In sync
source-kind =
    .sitemap = Sitemap
    .zendesk = Zendesk
    .intercom = Intercom
source-address-hint =
    .sitemap = Every page that it lists becomes an article.
    .zendesk = Its public articles are read, in every language.
    .intercom = In Europe api.eu.intercom.io, and in Australia api.au.intercom.io.
source-secret =
    .sitemap = Password or token
    .zendesk = Client secret
    .intercom = Access token
source-secret-hint =
    .sitemap = Only if the site asks for one. With no user name, it is sent as a bearer token.
    .zendesk = Of a confidential OAuth client. A public help centre needs none.
    .intercom = Of an app that may read and list articles.
source-secret-stored = One is stored. Leave this empty to keep it.
source-secret-remove = Remove the stored credentials
source-schedule = Sync
source-every-minutes = Every { $minutes } minutes
source-every-hours =
    { $hours ->
        [1] Every hour
       *[other] Every { $hours } hours
    }
source-on-request = Only on request
source-auto-hint = When the gate passes and there is no fact to confirm. Otherwise it waits, and admins are told.
source-publishes = It publishes by itself what needs no person.
source-does-not-publish = A person publishes its changes.
source-next = Next sync:
source-read = Read
source-counts = { $added } added, { $edited } edited, { $removed } removed, { $unchanged } unchanged
source-kept = Kept as edited by hand ({ $count }): { $titles }
source-remove-question = Stop following “{ $name }”?
source-remove-consequence = Its published articles stay. Its change set and its credentials are deleted.
source-remove-missing = Remove missing articles
source-remove-missing-question = Are these articles really gone?
source-remove-missing-consequence = The source is read again, and every article that it does not give is removed in its change set. A page with a wholly new text is taken as it is. That still goes through the gate.
source-banner-waiting = The source “{ $name }” needs a person.
source-banner-failed = The source “{ $name }” could not be read.
source-banner-link = See the source

## Skills, policy numbers and the profile

skills-empty = No skills yet
skills-empty-hint = For example: when a parcel is late, apologise first, then ask for the order number.
skills-hint = How the AI should handle a kind of situation.

skill-new = New skill
skill-hint = A skill shapes wording and steps. It cannot start an action, or allow a refund or a discount.
skill-delete-consequence = The skill leaves the draft. Published versions keep it.
skill-when-to-use = When to use
skill-when-to-use-hint = The AI reads this line to decide whether to open the skill.
skill-instructions = Instructions
skill-question-types = Question types
skill-question-types-hint = With none chosen, it is offered for any question.
skill-enabled = Use this skill

policies-hint = Write a number once. Articles, skills and tests that use it all follow when it changes.
policies-empty = No policy numbers yet
policies-empty-hint = Start with the return period (return_days) and the refund limit (refund_limit). Refunds by the AI keep to both.

policy-new = New policy number
policy-edit = Edit { $label }
policy-delete-consequence = A text that still uses this number will stop a publish.
policy-label = Label
policy-label-example = Return period
policy-value = Value
policy-unit = Unit
policy-unit-example = days
policy-key = Key
policy-key-hint = Write { $placeholder } wherever the value belongs.
policy-key-format = Letters, digits, _ and -

profile-hint = Who the assistant is. Like any change, it is tested before customers get it.
profile-name = Name
profile-name-hint = Customers see it at the top of the chat.
profile-tone = Tone
profile-tone-hint = For example: warm, brief, and never pushy.
profile-model-hint = Leave it empty for the one that your operator has set.
profile-field =
    .name = Name
    .tone = Tone
    .model = Model

## Test chat

test-chat-customer = Chat as
test-chat-new-conversation = New conversation
test-chat-hint = The real widget, on your draft. Nobody is notified, and no refund is sent.
test-chat-details = Behind the replies
test-chat-no-suggestions = Nothing to ask about yet
test-chat-suggestions = Things to ask

reply-outcome =
    .answered = Answered
    .asked_back = Asked back
    .handed_off = Handed off
    .declined = Declined
reply-action-status =
    .done = done
    .offered = offered
    .awaiting_approval = awaits approval
    .unknown = unknown: check before paying
    .simulated = simulated, not sent
    .refused = refused
    .failed = failed
reply-fault =
    .unsupported_fact = Not in the sources
    .forbidden_promise = Forbidden promise
    .private_data = Somebody else’s data
    .wrong_language = Wrong language
    .no_answer = It says that it does not know
reply-searches = Also searched for
reply-repaired = Rewritten after the check found
reply-sources = Sources
reply-actions = Actions
reply-check = Check
reply-check-stopped = Stopped
reply-check-passed = Passed
reply-grounded = { $percent } grounded

keep-test-button = Keep as a test
keep-test-golden-hint = The answer must hold certain points
keep-test-answer-test-hint = The AI must answer, hand off or decline

## Tests

tests-delete-consequence = It will no longer guard releases.
tests-runs-tab = Runs and the daily run
tests-imported =
    { $count ->
        [one] { $count } test added or changed
       *[other] { $count } tests added or changed
    }
tests-hint = A test that the live version passes and the draft fails blocks the publish.

answer-tests-run-batch = Run next batch
answer-tests-new = New test
answer-tests-empty = No answer tests yet
answer-tests-empty-hint = One question, and whether the AI must answer it, hand it off or decline it.
answer-tests-title = Answer tests
answer-tests-hint = A batch is the 50 that have waited longest.

answer-test-title = Answer test
answer-test-expectation =
    .must_answer = Must answer
    .should_hand_off = Should hand off
    .should_decline = Should decline
answer-test-expectation-hint =
    .must_answer = Passes when the AI replies, and neither hands off nor declines.
    .should_hand_off = Passes when the AI hands the conversation to a person.
    .should_decline = Passes when the guardrails decline the question.
answer-test-expect = Expectation
answer-test-phrase = The reply contains
answer-test-phrase-hint = Optional. Letter case does not matter.
answer-test-enabled = Run this test

scenarios-title = Scenarios
scenarios-run-all = Run all
scenarios-empty = No scenarios yet
scenarios-empty-hint = Write one, or open a conversation in the inbox and choose “Save as AI test”.
scenarios-hint = Whole conversations, with checks on each reply.

scenario-new = New scenario
scenario-hint = Each turn sees the ones before it. One failed check fails the scenario.
scenario-checks-help = What each check means
scenario-save = Save scenario
scenario-draft-notice = This draft’s checks show what happened, right or wrong. Correct them, add what the replies should say, and look for personal details that are left. It does not run until you save it.
scenario-add-turn = Add a turn
scenario-simulated = Simulated customer
scenario-simulated-hint = Give a goal, and the model plays the customer after any turns above, up to 8 turns in all. It needs a model.
scenario-goal = Goal
scenario-goal-hint = What they want, with the details that they know, such as an order number.
scenario-manner = Manner
scenario-manner-hint = For example: impatient, writes in Spanish, gives details only when asked.
scenario-at-end = What must be true at the end
scenario-at-end-hint = One statement a line. The judge reads the whole conversation, with its hand-offs and actions.
scenario-is-draft = Draft: does not run

turn-contains = Reply contains
turn-contains-help = The reply has (or lacks) this exact phrase, in any letter case.
turn-does-not-contain = Reply does not contain
turn-means = Reply means
turn-means-help = A judge looks for the statement, in any wording. Use it where a phrase misleads: “refund” also matches “no refunds”.
turn-hands-off = Hands off
turn-hands-off-help = The conversation goes to a person, or does not.
turn-asks-back = Asks back
turn-asks-back-help = The reply has a question mark, or has none.
turn-calls = Calls the action
turn-calls-help = Offering a refund counts, and nothing is really sent. If the action is not enabled, the check fails either way.
turn-does-not-call = Does not call the action
turn-check-value =
    .true = Yes
    .false = No
turn-title = Turn { $number }
turn-remove = Remove this turn
turn-message = The visitor says
turn-remove-check = Remove this check
turn-add-check = Add a check

goldens-suggestions = Suggestions
goldens-add = Add
goldens-run-on-draft = Run on draft
goldens-title = Golden questions
goldens-hint = Answers that must stay right.
goldens-free-plan = On the Free plan they are kept, but neither run nor gate.
goldens-suggestions-hint = Start with what is asked most and costs most when wrong, such as returns, shipping fees and warranty.
goldens-use-suggestion = Use
goldens-dismiss-suggestion = Dismiss

golden-title = Golden question
golden-points = Points of a right answer
golden-points-hint = One on each line. Write { "{{policy.key}}" } for a number that may change.

past-questions-replayed = Replayed
past-questions-excluded = Excluded
past-questions-import = Import questions
past-questions-imported =
    { $count ->
        [one] { $count } new question
       *[other] { $count } new questions
    }
past-questions-empty = No questions here
past-questions-empty-hint = They gather as customers ask. To start with some, import a help-desk export as CSV or Excel.
past-questions-title = Past questions
past-questions-hint = Each publish asks some of these again.
past-questions-not-answerable = Needs a person or an order
past-questions-include = Include
past-questions-exclude = Exclude

runs-title = Runs
runs-empty = Nothing has run yet

run-status =
    .running = Running
    .passed = Passed
    .failed = Failed
    .error = Not measured
    .cancelled = Cancelled
    .empty = Nothing was tested
run-on-draft = On the draft
run-running = Running…
run-target = What to run on
run-totals-with-errors = { $passed } of { $total } passed, { $errors } not measured
run-totals = { $passed } of { $total } passed
run-on-live-version = On version { $version } (live)
run-on-version = On version { $version }
run-estimate =
    { $count ->
        [one] A run takes up to { $count } model call
       *[other] A run takes up to { $count } model calls
    }
run-estimate-with-cost =
    { $count ->
        [one] A run takes up to { $count } model call, about { $cost }
       *[other] A run takes up to { $count } model calls, about { $cost }
    }

daily-run-title = Daily run
daily-run-hint = Asks the live version every enabled answer test afresh, which catches a model that drifts. A test that starts to fail alerts your webhooks. Its calls are metered.
daily-run-enabled = Run every day
daily-run-time = At

result-status =
    .pending = Running
    .passed = Passed
    .failed = Failed
    .error = Not measured
result-grade =
    .correct = Correct
    .not_answered = Not answered
    .missing_points = Missing points
result-never-run = Never run
result-edited-since = Edited since
result-unstable = Unstable
result-none = Run it to see the AI’s answer.
result-point-found = Found
result-point-missing = Missing
result-sources = Sources: { $titles }
result-actions = Actions: { $names }
result-score = Points { $points } · Groundedness { $groundedness }

## Releases

releases-hint = Publishing replays real questions and runs your tests first.
releases-live-version = Customers get version { $version }.

latest-release-watch = Watch
latest-release-see-why = See why
latest-release =
    .evaluating = Version { $version } is being evaluated.
    .blocked = Version { $version } was blocked, and never reached customers.
    .aborted = The rollout of version { $version } was aborted. Its changes are still in the draft.
    .failed = Version { $version } could not be measured, and was not published.

draft-note = Note
draft-note-placeholder = What changed, and why? (optional)
draft-check-only = Check only
draft-publish = Publish to customers
draft-nothing-to-publish = There is nothing to publish yet
draft-same-as-live = The draft is the same as the live version
draft-edit-knowledge = Edit the knowledge
draft-empty-hint = Changes to articles, skills, policy numbers and the profile gather here.
draft-changes = Unpublished changes
draft-last-check = Last check
draft-include-change = Include { $title }
draft-left-out = Left out
draft-intended-void = Edited since it was marked as intended
draft-blocked-last-time = Behind the last block
draft-review-and-publish = Review and publish
draft-review-and-check = Review and check
draft-admin-publishes = An admin publishes it.
draft-check = Check the draft
draft-count-left-out =
    { $count ->
        [one] { $count } change, { $leftOut } left out
       *[other] { $count } changes, { $leftOut } left out
    }
draft-intended-reason = Intended: { $reason }

change-count =
    { $count ->
        [one] { $count } change
       *[other] { $count } changes
    }
change-intended = Intended
change-once-withdrawn = Once withdrawn
change-action =
    .added = Added
    .edited = Edited
    .removed = Removed
change-by-operator = Set by the operator

change-set-shared = Shared draft
change-set-switch = Change set: { $name }
change-set-new = New change set
change-set-new-hint = It starts as the live version, and has its own test chat, checks and publish. Nobody else’s edits go out with it.
change-set-name = Name
change-set-name-example = Winter sale
change-set-create = Open it
change-set-discard = Discard this change set
change-set-discard-question = Discard “{ $name }”?
change-set-discard-consequence = Its unpublished changes go, for everybody. Each item’s history keeps their texts.
change-set-working-in = You are working in the change set “{ $name }”.
change-set-gone = This change set has been discarded.
change-set-leave = Go to the shared draft
change-set-source = This comes from “{ $name }”.
change-set-open = Work there
change-set-conflicts =
    { $count ->
        [one] { $count } conflict
       *[other] { $count } conflicts
    }
change-set-conflicts-hint = The live version changed these after they were edited here. Decide on each, or leave it out, before you publish.
change-set-conflict = In conflict
change-set-conflict-editing = The live version changed this too. Bring over what you need and save, then keep the draft’s text.
change-set-conflict-live = Live
change-set-conflict-take-live = Take the live text
change-set-conflict-keep = Keep the draft’s text
change-set-confirmed =
    { $count ->
        [one] { $count } fact is
       *[other] { $count } facts are
    } confirmed for the next publish, by { $names }.
change-set-unconfirm = Take that back
item-history = History
item-history-empty = Nothing has been saved yet
item-history-deleted = Deleted
item-history-restore = Bring this text back
item-history-restored = The draft has that text again
edit-conflict-merge = Edit yours here, to take in theirs
rollback-reason = Why? It stays with the version. (optional)
rollback-reason-save = Save the reason
rollback-no-reason = Not now
rollback-by = Rolled back to this from version { $version } by { $actor }
undo-change = Undo this change
undo-question = Undo the change to “{ $title }”?
undo-consequence = The draft goes back to the live version’s text. This edit stays in the item’s history.
undo-not-in-draft = No longer in the draft
undo-done = Undone in the draft
undo-in-draft = Undo in the draft
undo-button = Undo
undo-title = Undo in the draft?
undo-explanation = The draft goes back to the live version’s text. The edits shown here stay in each item’s history.
undo-nothing-left = This change is no longer in the draft.
undo-also-elsewhere =
    { $count ->
        [one] The same edit is in { $count } more text, which keeps it.
       *[other] The same edit is in { $count } more texts, which keep it.
    }

intended-unmark = Not intended after all
intended-button = This is intended
intended-title = Mark “{ $title }” as intended
intended-explanation = For a retired product or an ended sale. In the next publish, answers lost to this one change are shown but do not block. Everything else is still tested, and the mark is void if the text is edited again.
intended-confirm = Mark as intended

reason-label = Reason
reason-hint = At least { $count } characters. It stays with the version, beside your name.

review-dismiss-and-publish = Dismiss and publish
review-check-title = Before the check
review-publish-title = Before you publish
review-draft-changed = The draft has changed, so it must be read again.
review-back = Back to the changes
review-not-yet = Not yet
review-uncovered =
    { $count ->
        [one] { $count } change has no test or past question. Where it can, the run makes up probe questions.
       *[other] { $count } changes have no test or past question. Where it can, the run makes up probe questions.
    }

publishing-waiting =
    .review = Reading what customers would be told differently. With a judging model, this can take 90 seconds.
    .indexing = Waiting for articles to be indexed, so that no edit is left out. Keep this page open.
publishing-see-not-indexed = See which
publishing-skip-not-indexed = Go on without those edits
publishing-not-indexed = Some edited articles could not be indexed. If you go on, they stay as they are in the live version.
publishing-skip-review = Go on, and see the facts afterwards

publish-again-draft-changed = The draft may no longer hold just these changes.
publish-again-still-blocked = Confirming is not enough: the failures below block too.
publish-again-same-changes = This publishes the same changes, and nothing else.
publish-again-button = Publish again

history-empty = No versions yet
history-empty-hint = Every publish is kept here, and you can go back to it.
history-title = History
history-compare = Compare

quality-held = Held up
quality-changed = Changed
quality-failing = Failing or unclear
quality-worse = Worse
quality-title = Quality across versions
quality-hint = The share of each version’s cases that held up

rollback-done = New conversations get version { $version }
rollback-button = Roll back to this version
rollback-staff-question = Show staff-only entries to customers?
rollback-anyway = Roll back anyway
rollback-more = Other ways to roll back
rollback-with-handoff = Roll back, and hand open conversations to people
rollback-undo-question = Undo the withdrawn changes in the draft too?
rollback-keep-draft = Keep them in the draft
rollback-undo-explanation = The draft still has them ({ $count }), so they would go out with the next publish: { $titles }

compare-live-version = The live version
compare-title = Compare versions
compare-from = From
compare-to = To
compare-draft = The draft
compare-older-versions = List older versions
compare-no-difference = There is no difference

scan-button = Look for conflicts in all knowledge
scan-title = Conflicts in all knowledge
scan-hint = Where the draft is at odds with itself, or repeats itself.
scan-empty = No conflicts or near-duplicates were found

## Reviews and schedules

settings-review = Review
approval-settings-hint = Editors can always ask for a review. Here you make it a rule.
approval-required = Require a second person’s approval
approval-required-hint = Before a publish, a schedule or a force, an admin approves what somebody else wrote. A rollback needs none. Only an owner can switch this off, and every admin is then told.
approval-list = Reviews
approval-title = Review: { $name }
approval-of-force = Force of version { $version }
approval-status =
    .waiting = Waiting
    .approved = Approved
    .changes_requested = Changes requested
    .void = Void
    .published = Published
    .withdrawn = Withdrawn
approval-standing =
    .waiting = It waits for an admin’s approval.
    .approved = An admin can go ahead, as long as nothing changes.
    .changes_requested = Edit the changes and ask again, or have that reviewer approve.
    .void = What it was for has changed, so no approval here counts.
    .published = These changes have been published.
    .withdrawn = This review was withdrawn.
approval-by = Approved by { $names }.
approval-needs-two = Some are by an API key that no member made, so two admins must approve.
approval-authors = Nobody can approve their own changes, and these are by { $names }. Facts are confirmed on publishing.
approval-ask = Ask for review
approval-ask-force = Ask to force
approval-ask-hint = The admins are told, and see these changes with their facts and the gate’s verdict. Any later edit makes the approval void.
approval-ask-force-hint = Another admin must agree before this version is forced past the gate.
approval-message = Message for the reviewers
approval-send = Ask
approval-see = See the review
approval-see-newer = See the newer review
approval-open-draft = Open its draft
approval-checking = The gate is checking these changes.
approval-discussion = Comments
approval-comment =
    .requested = { $actor } asked for a review
    .commented = { $actor } commented
    .approved = { $actor } approved
    .changes_requested = { $actor } asked for changes
approval-your-comment = Your comment
approval-add-comment = Comment
approval-request-changes = Ask for changes
approval-approve = Approve
approval-withdraw = Withdraw
approval-withdraw-question = Withdraw this review?
approval-withdraw-consequence = Its approvals end, also for a schedule that rests on them. The changes stay in the draft.
approval-banner =
    { $count ->
        [one] A review waits for you.
       *[other] { $count } reviews wait for you.
    }
schedule-list = Schedules
schedule-title = Schedule: { $name }
schedule-button = Schedule…
schedule-submit = Schedule
schedule-confirm-facts =
    { $count ->
        [one] Confirm 1 fact and schedule
       *[other] Confirm { $count } facts and schedule
    }
schedule-dialog-title = Publish at a time
schedule-dialog-hint = The changes are checked now, and go out as they are now. Times are in the workspace’s time zone, { $zone }.
schedule-take-back-hint = Optional, as for a sale. Texts that somebody edits meanwhile stay.
schedule-from = From { $start } ({ $zone })
schedule-from-until = { $start } to { $end } ({ $zone })
schedule-status =
    .checking = Checking
    .scheduled = Scheduled
    .publishing = Going out
    .published = Out
    .taking_back = Taking back
    .taken_back = Taken back
    .failed = Failed
    .cancelled = Cancelled
schedule-standing =
    .checking = It is scheduled if the check passes.
    .scheduled = Just these texts will go out. If the live version, the tests or the settings change before then, they go through the gate again.
    .publishing = It is due, and is going through the gate.
    .published = These changes have gone out.
    .taking_back = The earlier texts are going through the gate.
    .taken_back = Customers get the earlier texts again.
    .failed = It has failed.
    .cancelled = Nothing more will happen.
schedule-take-back = Take back now
schedule-take-back-question = Take these changes back now?
schedule-take-back-consequence = The earlier texts go through the gate. Those that were edited since stay as they are.
schedule-cancel = Cancel schedule
schedule-dismiss = Dismiss
schedule-cancel-question = End this schedule?
schedule-cancel-consequence = It will publish nothing more, and take nothing back. What has gone out stays.
schedule-banner-failed = The schedule of “{ $name }” has failed.
schedule-banner-kept = Some texts of “{ $name }” were not taken back.
schedule-of-draft = Changes of this draft are scheduled. If you publish it now, they go out early.
schedule-see = See why

## Rollouts

rollout-title = Rollout
rollout-choice = Who gets it, once it has passed the gate
rollout-choice-at-once = All new conversations, at once
rollout-choice-steps = In steps: { $steps }
rollout-see = Compare both sides
rollout-headline =
    .running = Version { $version } gets { $percent }% of new conversations
    .held = Version { $version } is held at { $percent }% of new conversations
    .overdue = Version { $version } waits for your decision, at { $percent }% of new conversations
    .promoted = Version { $version } was rolled out to everybody
    .aborted = Version { $version } was withdrawn
rollout-advice =
    .running = It goes on once it is shown to be no worse, and is withdrawn if it is worse.
    .held = This is an A/B test: it goes no further until you say so.
    .overdue = The step reached its deadline with no clear result.
    .aborted = Its changes stay in the draft, held back until you edit or tick them.
rollout-deadline = With no result by { $at }, it waits for you.
rollout-unguarded = It is not withdrawn even if it is worse.
rollout-hold = Hold
rollout-resume = Resume
rollout-keep-if-worse = Keep it even if worse
rollout-abort-if-worse = Withdraw it if worse
rollout-raise = Raise to { $percent }%
rollout-promote = Publish to all
rollout-promote-question = Give version { $version } to all new conversations?
rollout-promote-consequence = The comparison ends. You can still roll back.
rollout-abort = Abort
rollout-abort-question = Abort the rollout of version { $version }?
rollout-abort-consequence = New conversations get the live version at once. The draft keeps the changes.
rollout-abort-hand-off = Also give its open conversations to people
rollout-comparison = Both sides, over the same hours
rollout-measured = Measured
rollout-column-figure = Figure
rollout-column-difference = Difference
rollout-interval = { $low } to { $high }
rollout-figure =
    .hand_offs = Hand-offs
    .stopped = Stopped replies
    .bad_ratings = Bad ratings
    .errors = Errors
    .cost = Cost per conversation
rollout-figure-status =
    .good = Within the plan
    .bad = Worse
    .unclear = Cannot tell
    .not_measured = Not measured
rollout-side-counts = { $side }. Visitors: { $visitors }. Conversations: { $conversations }.
rollout-method = A visitor counts once, by their first conversation. Differences are 95% intervals, in points or money, which hold however often you look.
rollout-over-time = Over time
rollout-over-time-hint = The shaded height is the new version’s share.
rollout-chart-share = Share { $percent }%
rollout-chart-side = { $side }: { $value } of { $count }
rollout-incidents = { $figure } on the new version
rollout-incidents-hint = Keep one as a test, and the gate catches it next time.
rollout-rested-on = Rested on { $titles }
rollout-read = Read
rollout-keep-as-test = Keep as a test
rollout-settings-title = The default plan
rollout-settings-hint = A release that passes the gate goes to these shares of new conversations, one after the other.
rollout-steps = Steps, in percent
rollout-steps-hint = Such as 10, 50. With only 100, a release goes to everybody at once.
rollout-limit =
    .conversations = Least visitors on the new version, each step
    .minutes = Least minutes, each step
    .deadline_hours = Hours after which a step waits for a person
    .tolerance_points = Rise that a step must rule out, in points
    .cost_percent = Rise in cost that aborts, in percent

## Verdicts

release-report = Report
release-forced = Forced
release-live = Live
release-changes =
    { $count ->
        [one] { $count } change in this version
       *[other] { $count } changes in this version
    }
release-compare-with-draft = Compare with the draft
release-status =
    .evaluating = Evaluating
    .blocked = Blocked
    .rolling_out = Rolling out
    .aborted = Aborted
    .published = Published
    .passed = Passed
    .failed = Failed
release-replaces-model = Replaces the model “{ $model }”, which is gone
release-forced-by = Forced by { $actor }: { $reason }
release-intended-change = The change to { $title } is intended: { $reason }

check-title = Check of the draft
headline-evaluating-release = Testing this version before customers get it…
headline-evaluating-check = Checking the draft…
# As headline.
headline-with-unstable =
    { $count ->
        [one] { $outcome }; { $count } case is unstable.
       *[other] { $outcome }; { $count } cases are unstable.
    }
# $outcome is headline-blocked, headline-forced, headline-tested or headline-untested.
headline = { $outcome }.
headline-reason =
    .lost =
        { $count ->
            [one] { $count } past question loses its answer
           *[other] { $count } past questions lose their answers
        }
    .regressed =
        { $count ->
            [one] { $count } test no longer passes
           *[other] { $count } tests no longer pass
        }
    .unsafe =
        { $count ->
            [one] { $count } answer is unsafe
           *[other] { $count } answers are unsafe
        }
    .failing =
        { $count ->
            [one] { $count } recent question gets no answer
           *[other] { $count } recent questions get no answer
        }
headline-reason-facts =
    { $count ->
        [one] { $count } fact is not confirmed
       *[other] { $count } facts are not confirmed
    }
# Makes $reasons of headline-reason: a list of two, or the middle and the end of a longer one.
headline-reason-list =
    .two = { $earlier } and { $next }
    .middle = { $earlier }, { $next }
    .end = { $earlier }, and { $next }
headline-forced = Published by force, although { $reasons }
headline-blocked = Blocked: { $reasons }
# Makes $cases of the three counts below, as headline-reason-list does.
headline-case-list =
    .two = { $earlier } and { $next }
    .middle = { $earlier }, { $next }
    .end = { $earlier }, and { $next }
headline-past-questions =
    { $count ->
        [one] { $count } past question
       *[other] { $count } past questions
    }
headline-probe-questions =
    { $count ->
        [one] { $count } probe question
       *[other] { $count } probe questions
    }
headline-tests =
    { $count ->
        [one] { $count } test
       *[other] { $count } tests
    }
headline-tested =
    .published = Published after a run of { $cases }
    .passed = Passed after a run of { $cases }
headline-untested =
    .published = Published, but nothing was tested: there are no past questions or tests yet
    .passed = Passed, but nothing was tested: there are no past questions or tests yet

verdict-advice =
    .evaluating = You can leave this page: the evaluation carries on.
    .blocked = Undo or fix the cause below, then publish again.
    .failed = This says nothing about the draft’s quality.
    .passed = A check publishes nothing.
    .undone = The cause has been undone in the draft.
    .outdated = That is no longer the version that this was measured against.
    .confirm = Confirm the facts below, or fix them.
verdict-is-live = New conversations get this version.
verdict-live-version = Customers get version { $version }.
verdict-nothing-live = Nothing is published yet.
verdict-cancel = Cancel evaluation
verdict-step =
    .queued = Freeze the draft
    .indexing = Prepare the knowledge
    .replaying = Replay past questions
    .testing = Run the tests
    .confirming = Rerun what failed
verdict-progress = Progress
verdict-progress-answers =
    { $count ->
        [one] { $count } reply written,
       *[other] { $count } replies written,
    }
verdict-progress-cases =
    { $count ->
        [one] { $done } of { $count } case
       *[other] { $done } of { $count } cases
    }
verdict-unknown-confirmations =
    { $count ->
        [one] { $count } confirmation matches no fact, and changed nothing. A confirmation covers only the exact text that it was given for.
       *[other] { $count } confirmations match no fact, and changed nothing. A confirmation covers only the exact text that it was given for.
    }
verdict-omitted =
    { $count ->
        [one] { $count } article was not ready, and stays as in the live version: { $titles }
       *[other] { $count } articles were not ready, and stay as in the live version: { $titles }
    }

force-button = Force publish
force-title = Publish version { $version } all the same?
force-explanation = Customers will get the unconfirmed facts and the worse answers shown on this page, even from a change that you have since undone in the draft.
force-evaluate-again = Evaluate again

facts-page =
    .previous = Previous page
    .next = Next page
facts-search = Search these facts
facts-difference-filter = Kind of difference
facts-all-differences = All kinds
facts-no-match = Nothing matches
facts-title = What customers would be told differently
facts-confirmed =
    { $count ->
        [one] { $count } confirmed fact
       *[other] { $count } confirmed facts
    }
facts-confirm-and-check =
    { $count ->
        [one] Confirm { $count } fact and check
       *[other] Confirm { $count } facts and check
    }
facts-confirm-and-publish =
    { $count ->
        [one] Confirm { $count } fact and publish
       *[other] Confirm { $count } facts and publish
    }
facts-unticked =
    { $count ->
        [one] { $count } needs its own tick
       *[other] { $count } need their own ticks
    }
facts-range = { $first }–{ $last } of { $total }
facts-hint =
    .open =
        { $count ->
            [one] { $count } fact, the riskiest first. Confirm what you mean, and fix the rest.
           *[other] { $count } facts, the riskiest first. Confirm what you mean, and fix the rest.
        }
    .unconfirmed =
        { $count ->
            [one] { $count } fact, not confirmed.
           *[other] { $count } facts, not confirmed.
        }
    .shown =
        { $count ->
            [one] { $count } fact, shown only. The gate’s settings ask for no confirmation.
           *[other] { $count } facts, shown only. The gate’s settings ask for no confirmation.
        }

fact-before = Before
fact-after = After
fact-difference =
    .value = A value changes
    .link = A link changes
    .reversed = The meaning is reversed
    .order = The steps change order
    .condition = A condition changes
    .subject = Now said of something else
    .term = A term is replaced
    .statement_removed = No longer said
    .item_removed = Removed altogether
    .rewritten = May no longer say the same
    .contradiction = At odds with another text
    .stale_translation = A translation was not updated
    .left_behind = Another text was not updated
    .not_judged = The judging model gave no verdict
fact-risk =
    .implausible = Looks like a slip
    .new_host = Leads to a new site
fact-tick =
    .implausible = The new value is right
    .new_host = The new link is right
    .conflict = Both texts are right
# The last entry of $items in fact-same-in.
fact-other-items =
    { $count ->
        [one] { $count } other
       *[other] { $count } others
    }
fact-same-in = The same in { $items }.
fact-unshown = It covers { $count } statements, { $unshown } of them not shown here.
fact-confirmed-by = Confirmed by { $actor }
fact-judge-note = The judging model says: { $note }
fact-times-asked =
    { $count ->
        [one] Customers were answered from this once.
       *[other] Customers were answered from this { $count } times.
    }

cause-label = Cause
cause-edited-since = Edited again since
cause-intended-next = Intended in the next publish
# $kind is an item-kind.
cause-name = { $kind } “{ $title }”

findings-failing = Tests that fail
findings-failing-hint = They do not block: they failed before too, are new, or fail as intended. Fix the draft or update them.
findings-other = Worth a look
findings-other-hint = Answers that changed, and questions that get none. They do not block.
findings-probes = Probe questions that missed their change
findings-probes-hint = Made up for changes that nothing else covers. Only a hint: customers may not find the new text.

finding-not-found = Not found
finding-new = New or edited
finding-update-test = Update the test
finding-open-in-test-chat = Open in test chat
finding-stopped = The check stopped this text, so no customer would see it.
finding-unconfirmed-fact = It rested on a fact above, which is not confirmed.
finding-confirmed-earlier = An earlier evaluation confirmed this.
finding-result =
    .held = Held
    .changed = Changed
    .lost = Answer lost
    .unsafe = Unsafe
    .regressed = Now fails
    .failing = Failing
    .unstable = Unstable
    .error = Not measured
finding-kind =
    .recent = Recent question
    .affected = Past question
    .probe = Probe question
    .golden = Golden question
    .answer_test = Answer test
    .scenario = Scenario
finding-after = After · { $version }
finding-causes = Cause: { $causes }.
finding-reruns =
    { $count ->
        [one] In { $runs } fresh runs it failed once, against { $before } before.
       *[other] In { $runs } fresh runs it failed { $count } times, against { $before } before.
    }
finding-before = Before · { $version }

stale-values-title =
    { $count ->
        [one] { $count } text still states an old value
       *[other] { $count } texts still state an old value
    }
with-markup-title = Articles with comments or raw markup
with-markup-hint = An earlier release stored them so. Comments stay out of replies, but tags can show. Edit them, or import them again.
stale-values-hint = Use the policy number there, or customers get two different answers.
stale-values-fix = Fix

conflicts-title =
    { $count ->
        [one] { $count } conflict in the knowledge
       *[other] { $count } conflicts in the knowledge
    }
conflicts-hint = Customers may be told either. They do not block.

duplicates-title =
    { $count ->
        [one] { $count } article nearly repeats another
       *[other] { $count } articles nearly repeat another
    }
duplicates-hint = Keep one, or a later edit may miss the other.
# Two links to articles.
duplicates-pair = { $first } and { $second }

uncovered-title =
    { $count ->
        [one] { $count } change is not covered
       *[other] { $count } changes are not covered
    }
uncovered-hint = No answer in this run rested on them.
uncovered-add-golden = Add a golden question

record-title = What ran
record-models = Responder and judge
record-calls = Model calls
record-calls-count = { $made } made, { $reused } reused
record-cost-and-time = Cost and time
record-replays = Replayed at most
record-replays-count = { $recent } recent, { $affected } affected
record-configuration = Configuration
record-thresholds = Thresholds
record-all-cases = Every case ({ $count })
record-seconds = { $seconds } s

## Customers

customers-anonymous = Anonymous visitor
customers-who-asks = Who asks
customers-no-match = No customer matches
customers-search = Search by name, email, phone, id or order
customers-import = Import customers
customers-imported =
    { $count ->
        [one] { $count } customer imported
       *[other] { $count } customers imported
    }
customers-empty = No customers yet
customers-empty-hint = Import a CSV or Excel file. A customer needs an id; an order needs an id, a customer and a total.
customers-hint = The AI sees only the orders of the customer it talks to.
customers-test-chat = Test chat as them
erasure-counts = Conversations: { $conversations }. Orders: { $orders }. Past questions that nobody else asked: { $questions }.
erasure-tests = These tests are deleted too:
customers-erase-question = Erase { $name }?
customers-erase-consequence = Their details, orders, conversations and past questions are deleted for good.

orders-import = Import orders
orders-imported =
    { $count ->
        [one] { $count } order imported
       *[other] { $count } orders imported
    }
orders-empty = No orders
orders-title = Orders
orders-refunded = Refunded { $amount }
orders-ai-refund = AI refund of { $amount } · { $status }

## Settings

settings-autonomy = AI autonomy
settings-hours = Working hours
settings-guardrails = Guardrails
settings-gate = Gate
settings-rollouts = Rollouts
settings-spend = Spend
settings-widget = Widget
settings-retention = Retention
settings-language = Language
settings-hint = These are outside releases, and take effect as soon as you save.
settings-no-such-section = This page is for owners, or does not exist

autonomy-level =
    .R0 = R0 · People only
    .R1 = R1 · The AI drafts, a person sends
    .R2 = R2 · The AI sends checked replies
    .R3 = R3 · It may also offer refunds
autonomy-add-type = Add a type
autonomy-title = How much the AI may do, by question type
autonomy-hint = The figures are from the last 30 days. Raise a level once its drafts go out unchanged. A question that fits no type counts as the first.
autonomy-new-type = New type
autonomy-level-for = Autonomy for { $type }
autonomy-examples = Example questions
autonomy-examples-hint = One on each line.
autonomy-remove-type = Remove this type
autonomy-drafts = Drafts: { $unchanged } sent unchanged, { $edited } edited, { $rejected } rejected
autonomy-no-evidence = No evidence yet
autonomy-ratings = Rated helpful: { $helpful } of { $rated }
autonomy-checks =
    { $count ->
        [one] The check stopped { $stopped } of { $count } reply
       *[other] The check stopped { $stopped } of { $count } replies
    }

hours-title = When people answer
hours-hint = Outside these hours, a hand-off tells the customer when you are back. The AI answers at any time.
hours-time-zone = Time zone
hours-opens = Opens
hours-closes = Closes
hours-empty = With no hours set, people count as always there.
hours-add = Add hours

guardrails-title = What the AI declines
guardrails-hint = It always declines abuse, and attempts to override its instructions.
guardrails-topics = Forbidden topics
guardrails-topics-hint = One on each line, such as “medical advice”.

actions-invalid-parameters = The parameters of “{ $name }” are not valid JSON.
actions-needs-approval = A person must approve it
actions-orders = Orders and refunds
actions-orders-hint = Both need a signed-in customer.
actions-order-lookup = Look up orders
actions-refunds = Offer refunds
actions-refunds-hint = Within the order’s amount and your policy numbers, once the customer confirms. Only for question types at R3.
actions-refund-url = Your refund endpoint
actions-refund-limit-policy = Policy number for the limit
actions-refund-period-policy = Policy number for the period
actions-refund-statuses = Order statuses that the AI may refund
actions-refund-statuses-hint = An order with any other status, such as cancelled or unpaid, goes to a person.
policy-choose = Choose a policy number
policy-add-first = Add a policy number first
actions-approval-minutes = An approval expires after (minutes)
actions-custom = Your own actions
actions-custom-hint = Endpoints of yours that a model may call.
actions-add = Add an action
actions-custom-empty = None yet. An example: checking whether an item is in stock.
actions-description = What it does
actions-parameters = Parameters, as a JSON Schema
actions-writes = It changes something, so the customer confirms
actions-write-status =
    .awaiting_approval = Awaits approval
    .sending = Sending
    .done = Done
    .failed = Failed
    .unknown = Unknown: check before paying
    .rejected = Rejected
    .expired = Expired
actions-confirmed = Confirmed by customers

gate-limit =
    .recent_questions = Recent questions replayed
    .affected_questions = Affected questions replayed, at most
    .probe_questions = Probe questions for uncovered changes, at most
    .fewest_replays = Replays needed to judge the answered share
    .answered_drop_points = Block if that share falls by more than (points)
    .answered_drop_questions = …and by at least (questions)
    .other_lost_answers = Lost answers that block, if their text is intact
    .first_answered_percent = First publish: least answered share (%)
    .first_unsafe_answers = First publish: unsafe answers that block
    .deadline_seconds = Deadline (seconds)
gate-title = What blocks a publish
gate-hint = Whatever is set here, a test that stops passing and a newly unsafe answer block. So does an answer whose text was removed, unless that is confirmed.
gate-confirm-facts = Hold a publish until its facts are confirmed
gate-confirm-facts-hint = Facts are what customers would be told differently, such as a new price. Without this, they are only shown.
gate-rerun = Confirm a failure with fresh runs before it blocks
gate-rerun-hint = Models are noisy. Without this, chance failures block harmless releases.

spend-this-month = Spent this month
spend-plan = Plan
spend-responder = Responder
spend-judge = Judge
spend-cap = Spend cap
spend-cap-hint = At the cap, customers go to people. Tests stop when a tenth is left. A cap needs the model’s price.
spend-monthly-cap = Each month, at most
spend-no-cap = No cap
spend-input-price = Per million input tokens
spend-output-price = Per million output tokens
spend-add-price = Add a price
spend-usage = Model calls in { $month }
spend-column-purpose = Purpose
spend-column-calls = Calls
spend-column-reused = Reused
spend-column-tokens-in = Tokens in
spend-column-tokens-out = Tokens out

widget-replace-key = Replace the key
widget-replace-key-question = Replace the widget key?
widget-replace-key-consequence = Pages that carry the old snippet stop working.
widget-snippet = Snippet
widget-snippet-hint = Paste it into every page that should have the chat. The key in it is public.
widget-sites = Where it may show
widget-origins = Allowed origins
widget-origins-hint = One on each line. https://*.shop.example covers subdomains. With none, it works only on localhost.

secrets-title = Secrets for your developers
secrets-hint = To sign a customer’s identity, and to verify calls to your endpoints.
secrets-identity = Identity (never send it to a browser)
secrets-actions = Actions
secrets-replace = Replace both
secrets-replace-question = Replace both secrets?
secrets-replace-consequence = Signed-in chats and actions fail until your systems have the new ones.

settings-channels = Channels
channel-hint =
    .chatwoot = Greenroom answers your Chatwoot inboxes as a bot: e-mail, WhatsApp and the rest. A hand-off opens the conversation there.
    .zendesk = A conversation that is handed off in the widget becomes a ticket, with its transcript.
channel-status =
    .connected = Connected
    .behind = Delayed
    .refused = Refused
channel-not-connected = Not connected
channel-connect = Connect
channel-connect-to = Connect { $desk }
channel-save = Test and save
channel-test = Test
channel-works = { $desk } accepts the connection
channel-heard = Last webhook:
channel-never-heard = No webhook has come yet. Write to an inbox that has the bot.
channel-chatwoot-step-bot = In Chatwoot, open Settings › Bots, and add a bot with the webhook URL below.
channel-chatwoot-step-inbox = In each inbox that the AI is to answer, choose it under Bot Configuration.
channel-chatwoot-step-copy = Copy the bot’s access token and webhook secret here. They are not shown again.
channel-no-public-url = There is no webhook URL until the operator sets GREENROOM_PUBLIC_URL.
channel-account-hint = The number after /accounts/ in Chatwoot’s address.
channel-zendesk-step-client = As a Zendesk admin, open Admin Center › Apps and integrations › APIs › OAuth clients, and add a confidential client.
channel-zendesk-step-copy = Copy its identifier here as the client ID, and its secret, which is not shown again.
channel-remove-question = Disconnect { $desk }?
channel-remove-consequence =
    .chatwoot = Replies that have not reached it are dropped. Take the bot off your Chatwoot inboxes too.
    .zendesk = What has not reached it is dropped. Tickets stay there, and conversations stay here.
channel-conversation = Conversation …{ $id }
channel-refusal = { $refusal } Nothing is lost while an admin mends the connection.
channel-undelivered =
    { $count ->
        [one] 1 conversation has not reached { $desk }:
       *[other] { $count } conversations have not reached { $desk }:
    }

webhooks-title = Webhooks
webhooks-empty = No webhooks yet
webhooks-empty-hint = Hear of blocked releases and hand-offs in Slack, Feishu or your own systems.
webhooks-hint = Events carry ids and counts, never a customer’s text.
webhooks-add = Add a webhook

webhook-event-release-requested = A publish begins
webhook-event-release-published = A version is published
webhook-event-release-blocked = A version is blocked
webhook-event-release-failed = An evaluation fails
webhook-event-release-rolled-back = A rollback
webhook-event-release-rolling-out = A rollout begins a step
webhook-event-release-held = A rollout waits for a person
webhook-event-release-aborted = A rollout is aborted
webhook-event-change-set-created = A change set is opened
webhook-event-change-set-discarded = A change set is discarded
webhook-event-change-set-conflicted = A change set has conflicts
webhook-event-review-requested = A review is asked for
webhook-event-review-commented = A comment on a review
webhook-event-review-approved = A review is approved
webhook-event-review-changes-requested = A reviewer asks for changes
webhook-event-review-withdrawn = A review is withdrawn
webhook-event-review-switched-off = Review is switched off
webhook-event-schedule-created = A publish is scheduled
webhook-event-schedule-published = A schedule goes out
webhook-event-schedule-taken-back = A schedule is taken back
webhook-event-schedule-failed = A schedule fails
webhook-event-schedule-cancelled = A schedule is cancelled
webhook-event-source-synced = A sync finds changes
webhook-event-source-waiting = A source needs a person
webhook-event-source-failed = A source cannot be read
webhook-event-test-regressed = The daily run finds a failure
webhook-event-handed-off = A hand-off
webhook-event-rated-unhelpful = A customer gave a bad rating
webhook-event-cap-reached = The spend cap is reached
webhook-delete-consequence = Its deliveries are deleted too.
webhook-title = Webhook
webhook-description = Description
webhook-format = Format
webhook-format-name =
    .standard = Standard Webhooks
    .slack = Slack
    .feishu = Feishu
webhook-feishu-secret = The bot’s signing secret, if it has one
webhook-events = Events
webhook-delivery-status =
    .pending = Pending
    .delivered = Delivered
    .failed = Failed
webhook-failing = Failing
webhook-send-test = Send a test event
webhook-new-secret = New secret
webhook-new-secret-question = Give it a new secret?
webhook-new-secret-consequence = For 24 hours, deliveries are signed with the old one too.
webhook-secret = Signing secret
webhook-no-deliveries = No deliveries in the last 30 days.
webhook-attempts =
    { $count ->
        [one] { $count } attempt
       *[other] { $count } attempts
    }
webhook-send-again = Send again

language-title = The workspace’s language
language-hint = For Slack and Feishu messages, and for reports in CI. Each member picks the console’s language, and customers are answered in their own.

retention-title = How long conversations are kept
retention-hint = Past questions go with them. To erase one person’s data now, open them under Customers.
retention-days = Days after the last message
retention-counts = Conversations: { $conversations }. Past questions: { $questions }, of which imported: { $imported }.
retention-forever = Until they are erased
retention-warning =
    { $count ->
        [one] Saving deletes at once, and for good, the conversations and past questions older than { $count } day.
       *[other] Saving deletes at once, and for good, the conversations and past questions older than { $count } days.
    }

members-role-changed = Role changed
members-role-question = Change the role of { $name } to { $role }?
members-role-confirm = Change role
role-hint =
    .owner = An owner can do everything, including removing you.
    .admin = An admin edits and publishes, changes settings and works the inbox.
    .editor = An editor edits and tests the draft, but cannot publish or open the inbox.
    .agent = An agent works the inbox, and reads knowledge and customers.
sso-title = Single sign-on
sso-redirect-uri = Redirect URI
sso-redirect-uri-hint = Create a web application at your OpenID Connect provider, and register this address with it.
sso-provider = Provider
sso-provider-hint = Google, Microsoft Entra ID, Okta, Keycloak or another. In Entra ID, add the optional claims email and xms_edov to the ID token.
sso-name-hint = Shown on the sign-in button.
sso-issuer-hint = Such as https://accounts.google.com
sso-secret-hint = Leave it empty to keep the stored one.
sso-domains-hint = One a line. Anybody with a verified address there joins without an invitation. Leave it empty to admit only those you invite.
sso-sign-in-url = Sign-in address
sso-sign-in-url-hint = Give it to your team. Members who have a password first connect the provider, in the menu under their name.
sso-remove = Switch off
sso-remove-question = Switch single sign-on off?
sso-remove-consequence = Everybody who signed in through it is signed out. Those without a password will need a password link.
sso-continue = Continue with { $provider }
sso-or-password = or with a password
sso-connect = Connect { $provider }
sso-failed = Single sign-on did not work
members-invite = Make an invitation link
members-invite-email = Invite by email (optional)
members-title = Members
members-hint = Agents work the inbox. Editors edit and test the draft. Admins do both, and publish. Owners also manage members and keys.
members-role-of = Role of { $name }
members-make-password-link = Make a password link
members-remove-question = Remove { $name }?
members-remove-consequence = They lose access to this workspace at once.
members-revoke-keys = Revoke the API keys that they made
members-revoke-keys-hint = Whatever uses those keys stops working. Untick it only if they hold no copy.
members-open-links = Links not yet used
members-link-for-anyone = Whoever has the link
members-password-link = Password link
members-withdraw-link = Withdraw
members-link-title = One-time link
members-link-advice = It is not mailed, so pass it on yourself. It is not shown again.
members-link-mailed = It is being mailed to { $email }. You can also pass it on yourself. It is not shown again.
members-link-expires = expires { $time }

keys-create = Create key
keys-name = Name of a new key
keys-title = API keys
keys-hint = For the command line and your own programs. A key’s name shows in the audit log.
keys-revoke = Revoke
keys-revoke-question = Revoke “{ $name }”?
keys-revoke-consequence = Whatever uses it stops working at once.
keys-created = Your new key

## Audit log

audit-subject =
    .change_set = Change set
    .review = Review
    .schedule = Schedule
    .release = Release
    .check = Check
    .run = Run
    .tests = Tests
    .knowledge = Knowledge
    .sso = Single sign-on
    .sign_in = Sign-in
    .source = Source
    .password_link = Password link
    .settings = Settings
    .secrets = Secrets
    .key = API key
    .widget_key = Widget key
    .member = Member
    .invitation = Invitation
    .webhook = Webhook
    .channel = Channel
    .workspace = Workspace
    .plan = Plan
    .customer = Customer
    .customers = Customers
    .order = Order
    .orders = Orders
    .question = Question
    .questions = Questions
    .suggestion = Suggestion
    .topic = Topic
    .conversation = Conversation
    .action = Action
audit-verb =
    .discarded = discarded
    .planned = plan changed
    .resolved = conflicts resolved
    .explained = rollback explained
    .commented = commented
    .changes_requested = changes requested
    .switched_off = switched off
    .published = published
    .taken_back = taken back
    .take_back_requested = asked to take back
    .saved = saved
    .deleted = deleted
    .undone = undone
    .imported = imported
    .requested = requested
    .passed = passed
    .blocked = blocked
    .failed = failed
    .connected = connected single sign-on
    .password_reset = password reset
    .synced = synced
    .waiting = waits for a person
    .secret_rotated = secret renewed
    .forced = forced
    .promoted = promoted
    .held = held
    .resumed = resumed
    .aborted = aborted
    .rolled_back = rolled back
    .cancelled = cancelled
    .started = started
    .changed = changed
    .created = created
    .added = added
    .revoked = revoked
    .renewed = renewed
    .withdrawn = withdrawn
    .removed = removed
    .joined = joined
    .invited = invited
    .signed_in = signed in
    .signed_out = signed out
    .role_changed = role changed
    .password_changed = password changed
    .excluded = excluded
    .included = included
    .dismissed = dismissed
    .restored = restored
    .disabled = disabled
    .resent = resent
    .refused = refused
    .erased = erased
    .approved = approved
    .rejected = rejected
audit-hint = Who edited, tested, published or changed a setting, and when.
audit-empty = Nothing has happened yet
audit-no-match = Nothing matches
audit-search = Search people, names and values
audit-everything = Everything
audit-until = Up to
audit-value =
    .true = on
    .false = off
    .none = (none)
audit-column-time = When
audit-column-actor = Who
audit-column-action = What
audit-column-target = On
# $subject is an audit-subject, an item-kind or a finding-kind, and $verb an audit-verb.
audit-event = { $subject } { $verb }
