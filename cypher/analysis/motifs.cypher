// Wu's 17 induced motifs in the ego network of each given article. docs/motifs.md explains the formulas.
// :param titles => ['Rocket']
//
// The ego is joined to all its editors, so whatever involves it has a closed form. Only the linked
// articles are listed, and only pairs that share one of them. All arithmetic is on integers.
UNWIND $titles AS title
MATCH (ego:Article:Wikiquality {title: title})
WITH ego, COLLECT { MATCH (editor)-[:RECENTLY_EDITED]->(ego) RETURN editor } AS editors
WITH ego, editors, size(editors) AS n

// A team is those of the ego's n editors who also edited one linked article.
CALL (ego, editors) {
  MATCH (ego)-[:LINKS_TO]->(article)
  MATCH (article)<-[:RECENTLY_EDITED]-(editor) WHERE editor IN editors
  WITH article, collect(editor) AS team
  RETURN collect(team) AS teams
}

// Edges, and stars around an article of degree k.
CALL (n, teams) {
  UNWIND [n] + [team IN teams | size(team)] AS k
  RETURN sum(k) AS M1,
         sum(k * (k - 1) / 2) AS M2,
         sum(k * (k - 1) * (k - 2) / 6) AS M4,
         sum(k * (k - 1) * (k - 2) * (k - 3) / 24) AS M8
}

// Each editor who is in a team. They have d articles besides the ego. Over all their articles, `reach`
// sums the number of other editors, and `reach2` its square.
CALL (n, teams) {
  UNWIND range(0, size(teams) - 1) AS article
  WITH article, teams[article] AS team
  UNWIND team AS editor
  WITH editor, collect(team) AS own_teams, collect(article) AS articles
  WITH editor, own_teams, articles, size(articles) AS d,
       reduce(s = n - 1, team IN own_teams | s + size(team) - 1) AS reach,
       reduce(s = (n - 1) * (n - 1), team IN own_teams | s + (size(team) - 1) * (size(team) - 1)) AS reach2

  // The editor shares c articles with a partner, the ego among them. Each pair is met from both ends.
  CALL (n, editor, own_teams) {
    UNWIND own_teams AS team
    UNWIND team AS partner
    WITH partner, 1 + count(*) AS c, sum(size(team)) AS degrees WHERE partner <> editor
    RETURN sum(c * (c - 1) / 2) AS cycles,
           sum(c * (c - 1) * (c - 2) / 6) AS triples,
           sum((c - 1) * (n + degrees)) AS cycle_degrees
  }
  RETURN sum((d + 1) * d / 2) AS M3,
         sum((d + 1) * d * (d - 1) / 6) AS M5,
         sum((d + 1) * d * (d - 1) * (d - 2) / 24) AS M9,
         sum(cycles) / 2 AS M7,
         sum(triples) / 2 AS M15,
         // The rest count a shape whether or not it is induced.
         sum(d * reach) AS paths,
         sum(d * (reach2 - reach) / 2) AS article_forks,
         sum(d * (d - 1) / 2 * reach) AS editor_forks,
         sum(cycle_degrees) / 2 AS article_tails,
         sum(cycles * (d + 1)) AS editor_tails,
         sum((reach * reach - reach2) / 2) AS paths_through_editor,
         sum(d) * sum(d) - sum(d * d * (d + 1)) AS around_ego,
         collect(articles) AS portfolios
}

// Paths of five whose middle is an article: two of its editors, each going on to another article.
CALL (portfolios) {
  UNWIND portfolios AS articles
  UNWIND articles AS article
  WITH article, sum(size(articles)) AS onward
  RETURN sum(onward * onward) AS around_others
}

// Two linked articles that share c editors. Fewer than three make no complete 2 by 3.
CALL (teams, portfolios) {
  UNWIND portfolios AS articles
  WITH [article IN articles WHERE size(teams[article]) > 2] AS articles, size(teams) AS base
  UNWIND range(0, size(articles) - 2) AS place
  WITH articles[place] * base AS one, articles[place + 1..] AS others
  UNWIND others AS other
  WITH one + other AS pair, count(*) AS c WHERE c > 2
  RETURN sum(c * (c - 1) * (c - 2) / 6) AS linked_triples
}

// Take from each shape the denser ones that contain it.
WITH *, linked_triples + M4 - n * (n - 1) * (n - 2) / 6 AS M14
WITH *, article_tails - 4 * M7 - 6 * M14 AS M12, editor_tails - 4 * M7 - 6 * M15 AS M13
RETURN ego.page_id AS page_id, M1, M2, M3, M4, M5,
       paths - 4 * M7 AS M6, M7, M8, M9,
       article_forks - 2 * M12 - 6 * M14 AS M10,
       editor_forks - 2 * M13 - 6 * M15 AS M11, M12, M13, M14, M15,
       (around_ego + around_others) / 2 - 2 * M7 - 2 * M13 - 6 * M15 AS M16,
       paths_through_editor - 2 * M7 - 2 * M12 - 6 * M14 AS M17
